"""The base of the short-lived values that play makes by the thousand, such as attempts, checks and hits."""

from dataclasses import Field, make_dataclass
from typing import Any, ClassVar

from msgspec import Struct


class Fleeting(Struct, gc=False):
    """Twice as quick to make as a dataclass. No cycle through one is collected, so nothing that it holds may hold it.

    Release 1's were dataclasses, so `replace`, `fields` and `asdict` take it for one.
    """

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def __init_subclass__(cls) -> None:
        names = dict.fromkeys([*getattr(cls, "__dataclass_fields__", ()), *cls.__annotations__])
        described = make_dataclass(cls.__name__, list(names), init=False, repr=False, eq=False)
        cls.__dataclass_fields__ = vars(described)["__dataclass_fields__"]
