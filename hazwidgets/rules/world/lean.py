"""Lean twins of the models, on which a forecast plays.

Pydantic's `__getattr__` and `__setattr__` slow every read and write of a model, and a subclass cannot be rid of them.
A twin has the model's own methods without those two, keeps its data in slots, and passes for the model with
`isinstance` and `super`.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import cache, cached_property, lru_cache
from inspect import getattr_static
from operator import attrgetter
from types import CodeType, FunctionType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from msgspec import StructMeta, defstruct
from pydantic import BaseModel

M = TypeVar("M", bound=BaseModel)
_HELD = ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
_LEFT_OUT = {*_HELD, *dir(object), "__slots__", "__weakref__", "__getattr__", "__copy__", "__annotations__"} - {
    "__doc__",
    "__eq__",
    "__repr__",
}
_Reads = dict[str, set[str]]
_set = object.__setattr__


class _Derived(property):
    """A property of a model's own fields, or of those derived above it. Nobody may change its value.

    A twin keeps it until a field that it names is set. So replace such a field, or `touch` it after a change within.
    """


if TYPE_CHECKING:
    derived = property
else:
    derived = _Derived


def touch(model: BaseModel, field: str) -> None:
    """Something inside a field has changed, so what is derived from it must be worked out again."""
    setattr(model, field, getattr(model, field))


def full(model: M) -> M:
    """The pydantic model of a twin, whose fields have the same values and no copy of them."""
    if type(model) is (kind := model.__class__):
        return model
    made = object.__new__(kind)
    _set(made, "__dict__", vars(model))
    _set(made, "__pydantic_fields_set__", set(model.__pydantic_fields_set__))
    _set(made, "__pydantic_extra__", None)
    _set(made, "__pydantic_private__", None)
    return made


def _by_pydantic(method: Callable[..., Any]) -> Callable[..., Any]:
    return lambda twin, *arguments, **keywords: method(full(twin), *arguments, **keywords)


def _names_read(code: CodeType, members: dict[str, Any], found: set[str]) -> set[str]:
    """The names in some code, and in the methods and properties that it names."""
    for name in set(code.co_names) - found:
        found.add(name)
        if isinstance(method := getattr(members.get(name), "fget", members.get(name)), FunctionType):
            _names_read(method.__code__, members, found)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            _names_read(inner, members, found)
    return found


def _setter(record: type, fields: list[str], kept: dict[str, Any], reads: _Reads) -> Callable[..., None]:
    """A `__setattr__` that works out again each kept property which reads the field."""
    puts = {name: getattr(record, name).__set__ for name in (*fields, *kept)}
    plans = {
        field: (puts[field], [(puts[name], kept[name]) for name in kept if field in reads[name]]) for field in fields
    }

    def set_field(twin: object, name: str, value: object) -> None:
        put, stale = plans[name]
        put(twin, value)
        if stale:
            for put, work_out in stale:
                put(twin, work_out(twin))

    return set_field


class _TwinType(StructMeta):
    def __call__(cls, *arguments: object, **keywords: object) -> Any:
        """So that `type(self)(...)` makes a model."""
        return vars(cls)["__class__"](*arguments, **keywords)


class _TwinKind(NamedTuple):
    """`record` is a plain struct of all that a twin holds, which is filled without the twin's `__setattr__`."""

    record: Any
    twin: type
    kept: dict[str, Callable[[Any], object]]
    reads: _Reads


@cache
def _twin_kind(kind: type[BaseModel], keeps: bool) -> _TwinKind:
    members = {name: getattr_static(kind, name) for name in dir(kind) if name not in _LEFT_OUT}
    declared = (name for base in reversed(kind.__mro__) for name in vars(base))
    kept = {name: members[name].fget for name in declared if keeps and isinstance(members.get(name), _Derived)}
    cached = [name for name, each in members.items() if isinstance(each, cached_property)]
    fields = list(kind.model_fields)
    slots = [*fields, *cached, *kept, "__pydantic_fields_set__"]
    record = defstruct(kind.__name__, slots)
    reads = {name: _names_read(work_out.__code__, members, set()) for name, work_out in kept.items()}
    namespace = {name: each for name, each in members.items() if name not in slots}
    for name, each in namespace.items():
        if isinstance(each, classmethod) or name == "model_fields":
            namespace[name] = getattr(kind, name)
        elif each is vars(BaseModel).get(name) and isinstance(each, FunctionType):
            namespace[name] = _by_pydantic(each)
    namespace |= {"__class__": kind, **dict.fromkeys(_HELD[2:])}
    namespace |= {"__setattr__": _setter(record, fields, kept, reads)} if kept else {}
    namespace["__dict__"] = property(lambda twin: {name: getattr(twin, name) for name in fields})
    namespace["__reduce_ex__"] = lambda twin, protocol: full(twin).__reduce_ex__(protocol)
    return _TwinKind(record, _TwinType(kind.__name__, (record,), namespace), kept, reads)


def twin_of(kind: type[M], /, **fields: object) -> M:
    """A twin with these values, unchecked. Every field must be given, and the model must derive nothing."""
    record, twin, _, _ = _twin_kind(kind, False)
    made = record(**fields, __pydantic_fields_set__=fields.keys())
    made.__class__ = twin
    return made  # type: ignore[no-any-return]


@lru_cache(maxsize=1024)
def twins_of(kind: type[M], /, **fields: Hashable) -> Callable[[], M]:
    """A function that makes twins of `kind(**fields)`, none of whose fields may be a list or the like."""
    return twins(kind(**fields))


def twins(model: M, keeps: bool = True, fresh: Mapping[str, Callable[[], object]] | None = None) -> Callable[[], M]:
    """A function that makes twins of a model with no extra or private data. They share each field that is not `fresh`.

    Unless it `keeps` them, a twin works out its derived properties each time, as the model does.
    """
    record, twin, kept, reads = _twin_kind(type(model), keeps)
    first = record(*attrgetter(*record.__struct_fields__)(model))
    first.__class__ = twin
    copy: Callable[[], M] = first.__copy__
    if not fresh:
        return copy
    makers = [(getattr(record, name).__set__, make) for name, make in fresh.items()]
    stale = [(getattr(record, name).__set__, kept[name]) for name in kept if not reads[name].isdisjoint(fresh)]

    def another() -> M:
        made = copy()
        for put, make in makers:
            put(made, make())
        for put, work_out in stale:
            put(made, work_out(made))
        return made

    return another
