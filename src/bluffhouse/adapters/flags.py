"""Bit operations for compiled kernels, such as writing bits as the zeros and ones of an observation.

They reach into Numba below its documented interface, because it has no vector types and no public count of
trailing zeros. `tests/adapters/test_flags.py` fails if that changes, and `pyproject.toml` bounds its version.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from bluffhouse.solver.jit import Floats, Ints


def _write_bits(_: object, out: Any, at: Any, bits: Any, count: Any) -> Any:
    """Generate the code of `write_bits` as one vector instruction, which LLVM does not find by itself."""
    if not isinstance(count, types.IntegerLiteral):
        return None

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        """Emit LLVM code that turns each low bit into a 0 or a 1, and stores them all at once."""
        size, data = count.literal_value, context.make_array(out)(context, builder, args[0]).data
        kind = ir.VectorType(context.get_data_type(out.dtype), size)
        flags = builder.bitcast(builder.trunc(args[2], ir.IntType(size)), ir.VectorType(ir.IntType(1), size))
        numbers = builder.select(flags, ir.Constant(kind, [1] * size), ir.Constant(kind, [0] * size))
        builder.store(numbers, builder.bitcast(builder.gep(data, [args[1]]), kind.as_pointer()), align=1)

    return types.none(out, types.int64, types.int64, count), generate


write_bits = cast(
    Callable[[Floats | Ints, int, int, int], None], cast(Any, intrinsic)(prefer_literal=True)(_write_bits)
)
"""For kernels: `write_bits(out, at, bits, count)`. `out` is contiguous, and `count` a constant below 64."""
lowest = cast(Callable[[int], int], trailing_zeros)
"""For kernels: the place of the lowest bit that is set."""
