"""A kernel for one served page: `python -P -Xno_debug_ranges lean_kernel.py MODULE [the kernel's options]`.

It goes without the debugger, which a served page cannot reach, and without tracebacks' column numbers. They cost about
10 MB. It imports MODULE in the 0.2 s for which Voila waits on a new kernel. It is run by its path, since importing the
package first would hold up the start.
"""

import sys
from importlib import import_module
from threading import Thread

if __name__ == "__main__":
    sys.modules["debugpy"] = None  # type: ignore[assignment]
    from ipykernel.kernelapp import IPKernelApp

    kernel = IPKernelApp.instance()
    kernel.initialize(sys.argv[2:])  # type: ignore[no-untyped-call]
    Thread(target=import_module, args=[sys.argv[1]]).start()
    kernel.start()  # type: ignore[no-untyped-call]
