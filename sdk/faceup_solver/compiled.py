"""How the hot loops are compiled, and the bit tricks that they share."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Numba notices a change only in a cached function's own file, not in what that function uses.
# Naming the cache after all these files keeps stale machine code from outliving an upgrade.
_SOURCES = (
    "compiled",
    "encoding",
    "expansion",
    "layers",
    "lookahead",
    "outlook",
    "relaxation",
    "relaxed_moves",
    "scoring",
    "tidying",
)
_SOURCE_HASH = hashlib.sha256(
    b"".join(Path(__file__).with_name(f"{name}.py").read_bytes() for name in _SOURCES)
).hexdigest()[:12]

# Compiled code never allocates, so it can do without reference counts, which halve its speed.
# No public option turns them off, so Numba's versions are pinned to those that honour `_nrt`.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}

# Makes a plain 64-bit integer. Numba compiles a helper again for each type of its arguments,
# and counts a byte and every literal as types of their own.
int64 = cast(Callable[[Any], int], np.int64)

is_kept_on_disk = True


def kernel(function: _Function) -> _Function:
    """Compiles a function that Python calls, and keeps the result on disk."""
    global is_kept_on_disk
    function.__qualname__ += f"_{_SOURCE_HASH}"
    try:
        return cast(_Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:  # no folder is writable, so every process compiles for itself
        is_kept_on_disk = False
        return cast(_Function, numba.njit(nogil=True, **_OPTIONS)(function))


def helper(function: _Function) -> _Function:
    """Compiles a function into the compiled code that calls it. Python runs it as it is."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


@contextmanager
def compile_lock() -> Iterator[None]:
    """Of the processes that share a cache, one compiles while the others wait to load."""
    folder = os.environ.get("NUMBA_CACHE_DIR") or Path(__file__).parent
    with ExitStack() as closing:
        with suppress(ImportError, OSError):  # Windows, or a folder that cannot be locked
            import fcntl  # noqa: PLC0415

            descriptor = os.open(folder, os.O_RDONLY)
            closing.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


@helper
def popcount(cards: int) -> int:
    """LLVM turns this loop into one instruction."""
    total = 0
    while cards:
        cards &= cards - 1
        total += 1
    return total


@helper
def lowest_bit(cards: int) -> int:
    return popcount((cards & -cards) - 1)


@helper
def hash31(number: int) -> int:
    """A 31-bit hash that depends on every bit of `number`."""
    number = (number ^ (number >> 29)) * 0x2545F4914F6CDD1D
    number = (number ^ (number >> 32)) * 0x5851F42D4C957F2D
    return (number >> 33) & 0x7FFFFFFF
