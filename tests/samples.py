"""Real files, which belong to their publishers and so live outside the repository."""

import os
from pathlib import Path

import pytest

_FOLDER = os.environ.get("HAZWIDGETS_SAMPLES", "")
SAMPLES = Path(_FOLDER)
needs_samples = pytest.mark.skipif(not _FOLDER, reason="set HAZWIDGETS_SAMPLES to the folder of sample files")
