"""How the hot loops are compiled, and the bit tricks that they share."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Numba notices a change only in a cached function's own file, not in what that function uses.
# Naming the cache after all these files keeps stale machine code from outliving an upgrade.
_SOURCES = ("compiled", "encoding", "expansion", "layers", "relaxation", "scoring")
_EDITION = hashlib.sha256(
    b"".join(Path(__file__).with_name(f"{name}.py").read_bytes() for name in _SOURCES)
).hexdigest()[:12]

# Compiled code never allocates, so it can do without reference counts, which are slow.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_NO_WRAPPER: dict[str, Any] = {"no_cpython_wrapper": True}

# Makes a plain 64-bit integer. Numba compiles a helper again for each type of its arguments,
# and counts a byte and every literal as types of their own.
word = cast(Callable[[Any], int], np.int64)


def kernel(function: _Function) -> _Function:
    """Compiles a function that Python calls, and keeps the result on disk."""
    function.__qualname__ += f"_{_EDITION}"
    try:
        return cast(_Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:  # no folder is writable, so every process compiles for itself
        return cast(_Function, numba.njit(nogil=True, **_OPTIONS)(function))


def helper(function: _Function) -> _Function:
    """Compiles a function that only compiled code calls."""
    compile_inline = numba.njit(forceinline=True, **_OPTIONS, **_NO_WRAPPER)
    return cast(_Function, compile_inline(function))


@helper
def count(cards: int) -> int:
    """LLVM turns this loop into one instruction."""
    total = 0
    while cards:
        cards &= cards - 1
        total += 1
    return total


@helper
def lowest(cards: int) -> int:
    return count((cards & -cards) - 1)


@helper
def scramble(number: int) -> int:
    """31 bits that look random, and depend on every bit of `number`."""
    number = (number ^ (number >> 29)) * 0x2545F4914F6CDD1D
    number = (number ^ (number >> 32)) * 0x5851F42D4C957F2D
    return (number >> 33) & 0x7FFFFFFF
