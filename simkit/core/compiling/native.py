"""The vocabulary of kernel code, which runs both as Python and as C.

A kernel module holds constants, `Record` classes, and functions over numbers and records. A
record is a ctypes structure, so Python and the compiled code share one block of memory. The build
(`tools/translate.py`) replaces each function here by its C equivalent.
"""

import ctypes
import functools
from collections.abc import Callable
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

T = TypeVar("T")
R = TypeVar("R", bound="Record")

# A plain `int` is 16 bits in a record and 32 bits as an argument.
Byte = Annotated[int, ctypes.c_uint8]
Wide = Annotated[int, ctypes.c_int32]
Key = Annotated[int, ctypes.c_uint64]
Address = Annotated[int, ctypes.c_size_t]
# Stored in 32 bits. A variable or an argument that is a `float` has 64, as in Python.
Real = Annotated[float, ctypes.c_float]
# A pointer to a record that something else keeps alive.
Link = Annotated[T, "link"]

PickFunction = Callable[[Address, Address, int, Key], int]
_C_PICK = ctypes.CFUNCTYPE(
    ctypes.c_int, ctypes.c_size_t, ctypes.c_size_t, ctypes.c_int, ctypes.c_uint64
)
_PYTHON_HOOKS: dict[Address, tuple[PickFunction, object]] = {}


def field_hints(kind: type) -> dict[str, Any]:
    """The annotations of a record's fields, in order."""
    return get_type_hints(kind, include_extras=True)


def link_target(hint: Any) -> Any:
    """The record class that a `Link` points to, or None for any other annotation."""
    if get_origin(hint) is not Annotated or get_args(hint)[-1] != "link":
        return None
    target = get_args(hint)[0]
    return (get_args(target) or (target,))[0]


def storage(hint: Any) -> Any:
    """The ctypes type of a field. An array is written `Annotated[list[item], length]`."""
    if get_origin(hint) is Annotated:
        inner, detail = get_args(hint)
        return storage(get_args(inner)[0]) * detail if get_origin(inner) is list else detail
    return {int: ctypes.c_int16, bool: ctypes.c_bool}.get(hint, hint)


def _link(slot: str, target: Any) -> property:
    def follow(self: Any) -> Any:
        address = getattr(self, slot)
        return view(target, address) if address else None

    def point(self: Any, record: Any) -> None:
        setattr(self, slot, 0 if record is None else address_of(record))

    return property(follow, point)


if TYPE_CHECKING:

    class Record:
        """A flat block of small integers, zero when made."""

else:

    class _RecordType(type(ctypes.Structure)):
        def __init__(cls, *args: Any) -> None:
            super().__init__(*args)
            fields = []
            for name, hint in field_hints(cls).items():
                if target := link_target(hint):
                    setattr(cls, name, _link(f"_{name}", target))
                    fields.append((f"_{name}", ctypes.c_size_t))
                else:
                    fields.append((name, storage(hint)))
            if fields:
                cls._fields_ = fields

    class Record(ctypes.Structure, metaclass=_RecordType):
        """A flat block of small integers, zero when made."""


SELDOM: set[Any] = set()


def seldom(function: T) -> T:
    """Mark a function that the published cards rarely reach, so that C keeps it out of the way.

    Inlined among the busy code, such functions cost 4% of random play in cache misses.
    """
    SELDOM.add(function)
    return function


TRACED: set[Any] = set()


def traced(function: T) -> T:
    """Mark a function whose calls only a package with `TRACING = True` compiles.

    In any other they cost nothing. So a call is a statement, whose arguments change nothing.
    """
    TRACED.add(function)
    return function


def address_of(record: Any) -> Address:
    """Where a record is in memory."""
    return ctypes.addressof(record)


@functools.lru_cache(maxsize=256)
def _view(kind: Any, address: int) -> Any:
    return kind.from_address(address)


def view(kind: type[R], address: Address) -> R:
    """The record at an address."""
    record: R = _view(cast(Any, kind), address)
    return record


def ref(item: R) -> R:
    """An item of an array of records, as something to keep in a variable or pass on."""
    return item


def bit64(index: int) -> Key:
    """`1 << index`, which C would work out in 32 bits."""
    return 1 << index


def whole(value: float) -> int:
    """A number without its fraction."""
    return int(value)


def copy_into(target: Any, source: Any) -> None:
    """Make one record equal to another of its class."""
    ctypes.memmove(address_of(target), address_of(source), ctypes.sizeof(source))


def copy_between(target: Any, source: Any, first: Any, last: Any) -> None:
    """The same for a part of the source: from one record within it to the end of another."""
    start, end = address_of(first), address_of(last) + ctypes.sizeof(last)
    ctypes.memmove(address_of(target) + start - address_of(source), start, end - start)


def unset(kind: type[R]) -> R:
    """A large record that C does not take the time to clear. Here it is filled with nonsense."""
    record = kind()
    ctypes.memset(address_of(record), 0x55, ctypes.sizeof(cast(Any, record)))
    return record


def clear(record: Any) -> None:
    """Set every field of a record to zero."""
    ctypes.memset(address_of(record), 0, ctypes.sizeof(record))


@functools.cache
def python_hook(function: PickFunction) -> Address:
    """An address at which `call_pick` finds a function that is not compiled."""
    callback = _C_PICK(function)
    address = ctypes.cast(callback, ctypes.c_void_p).value or 0
    _PYTHON_HOOKS[address] = function, callback
    return address


def call_pick(function: Address, state: Address, memory: Address, options: int, key: Key) -> int:
    """Call a `PickFunction` by its address."""
    called = _PYTHON_HOOKS[function][0] if function in _PYTHON_HOOKS else _C_PICK(function)
    return int(called(state, memory, options, key))
