"""How every kernel is compiled."""

from collections.abc import Callable
from functools import partial
from typing import Any, SupportsInt, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from bluffhouse.solver.kernel_cache import KernelCache

Floats: TypeAlias = NDArray[np.floating]
Ints: TypeAlias = NDArray[np.integer]
Struct: TypeAlias = Any
"""One element of an array of records. Kernels read its fields as attributes."""
Structs: TypeAlias = NDArray[np.void]

Kernel = TypeVar("Kernel", bound=Callable[..., object])

as_int64 = cast(Callable[[SupportsInt], int], np.int64)
"""Widens an argument, so that a kernel is not compiled again for each narrower type or constant."""

# A kernel cannot allocate: its caller hands it every array. In return no references are counted,
# so a call between kernels costs what it would in C.
_jit = partial(
    cast(Any, numba.njit),
    error_model="numpy",
    fastmath={"contract"},
    forceinline=True,
    no_cfunc_wrapper=True,
    _nrt=False,
)


def compiled(function: Kernel) -> Kernel:
    """A kernel that Python may call. It compiles on first use, and its machine code is kept on disk."""
    kernel = _jit(nogil=True)(function)
    kernel._cache = KernelCache(function)  # Where `cache=True` would put Numba's own.
    return cast(Kernel, kernel)


def inlined(function: Kernel) -> Kernel:
    """A kernel that only other kernels may call, which is quicker to compile."""
    return cast(Kernel, _jit(no_cpython_wrapper=True)(function))


def merged(function: Kernel) -> Kernel:
    """One that becomes part of its only caller. A kernel is optimised again for each caller above it."""
    return cast(Kernel, _jit(inline="always")(function))
