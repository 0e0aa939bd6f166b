"""Sixteen float32 values that a kernel treats as one number.

A range over 13 cards fits in one such value. LLVM maps it to the widest registers that the
machine has, so `a * b + c` is a single instruction where there is AVX-512 and four on NEON.
The functions here exist only inside kernels, apart from `zeros`.
"""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core import cgutils
from numba.core.typing.templates import Signature

from bluffhouse.solver.jit import Floats

WIDTH = 16
Vector: TypeAlias = Any

_numba: Any = extending
_arrays: Any = cgutils
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_INDEX = ir.IntType(32)
_ZERO = ir.Constant(_VECTOR, [0.0] * WIDTH)
_vector: types.Type = type("VectorType", (types.Type,), {})("Vector")
_numba.register_model(type(_vector))(
    lambda manager, kind: _numba.models.PrimitiveModel(manager, kind, _VECTOR)
)


def zeros(*shape: int) -> Floats:
    """An array of shape `(*shape, WIDTH)` in which no row straddles two cache lines."""
    size = math.prod(shape) * WIDTH
    raw = np.zeros(size + WIDTH, np.float32)
    skip = -raw.ctypes.data % (4 * WIDTH) // 4
    return raw[skip : skip + size].reshape(*shape, WIDTH)


class _Call(NamedTuple):
    """What Numba hands to a function that emits LLVM code."""

    context: Any  # Numba's compiler has no type hints.
    builder: ir.IRBuilder
    signature: Signature
    args: Sequence[ir.Value]

    def operands(self) -> list[ir.Value]:
        return [self.operand(at) for at in range(len(self.args))]

    def operand(self, at: int) -> ir.Value:
        """An argument as a vector, even if it is a number."""
        if self.signature.args[at] == _vector:
            return self.args[at]
        first = self.builder.insert_element(_ZERO, self._cast(at, types.float32), _INDEX(0))
        return self.shuffle(first, _ZERO, [0] * WIDTH)

    def address(self, axes: int) -> ir.Value:
        """Of the vector that the first arguments name: an array, and an index for each axis but its last."""
        kind, builder = self.signature.args[0], self.builder
        if (kind.dtype, kind.layout, kind.ndim) != (types.float32, "C", axes):
            raise TypeError(f"vectors need a contiguous float32 array of {axes} axes: {kind}")
        array = self.context.make_array(kind)(self.context, builder, self.args[0])
        shape = _arrays.unpack_tuple(builder, array.shape)
        row = self.context.get_constant(types.intp, 0)
        for at, size in enumerate(shape[:-1], 1):
            row = builder.add(builder.mul(row, size), self._cast(at, types.intp))
        return builder.gep(builder.bitcast(array.data, _VECTOR.as_pointer()), [row])

    def shuffle(self, first: ir.Value, second: ir.Value, picks: list[int]) -> ir.Value:
        return self.builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INDEX, WIDTH), picks))

    def shifted(self, value: ir.Value, by: int) -> ir.Value:
        return self.shuffle(value, _ZERO, [at - by if at >= by else WIDTH for at in range(WIDTH)])

    def _cast(self, at: int, kind: types.Type) -> ir.Value:
        return self.context.cast(self.builder, self.args[at], self.signature.args[at], kind)


_Emit = Callable[[_Call], ir.Value]


def _lower(symbol: object, emit: _Emit, *kinds: object) -> None:
    _numba.lower_builtin(symbol, *kinds)(lambda *given: emit(_Call(*given)))


def _instruction(result: types.Type) -> Callable[[_Emit], Callable[..., Vector]]:
    """Turn a function that emits LLVM code into one that kernels can call."""

    def register(emit: _Emit) -> Callable[..., Vector]:
        _numba.type_callable(emit)(lambda context: lambda a, b=None, c=None, d=None, e=None: result)
        _lower(emit, emit, cast(Any, types.VarArg)(types.Any))
        return emit

    return register


@_instruction(_vector)
def load(call: _Call) -> ir.Value:
    """`load(array, i, j)` is `array[i, j, :]`."""
    return call.builder.load(call.address(len(call.args)), align=4)


@_instruction(types.none)
def store(call: _Call) -> ir.Value:
    """`store(array, i, j, value)` is `array[i, j, :] = value`."""
    call.builder.store(call.operand(-1), call.address(len(call.args) - 1), align=4)
    return call.context.get_dummy_value()


@_instruction(_vector)
def spread(call: _Call) -> ir.Value:
    """`spread(x)` has the number x in every element."""
    return call.operand(0)


@_instruction(_vector)
def above(call: _Call) -> ir.Value:
    """`above(a, b, x, y)` is x in the elements where a > b, and y in the others."""
    a, b, x, y = call.operands()
    return call.builder.select(call.builder.fcmp_ordered(">", a, b), x, y)


@_instruction(_vector)
def larger(call: _Call) -> ir.Value:
    """`larger(a, b)` is the larger of the two in each element."""
    a, b = call.operands()
    return call.builder.select(call.builder.fcmp_ordered(">", a, b), a, b)


@_instruction(_vector)
def running(call: _Call) -> ir.Value:
    """`running(a)` has in each element the sum of those before it."""
    value = call.shifted(call.args[0], 1)
    for by in (1, 2, 4, 8):
        value = call.builder.fadd(value, call.shifted(value, by))
    return value


@_instruction(types.float32)
def summed(call: _Call) -> ir.Value:
    """`summed(a)` is the sum of all elements."""
    value = call.args[0]
    for by in (8, 4, 2, 1):
        value = call.builder.fadd(value, call.shuffle(value, value, [at ^ by for at in range(WIDTH)]))
    return call.builder.extract_element(value, _INDEX(0))


def _define(symbol: object, instruction: str) -> None:
    def emit(call: _Call) -> ir.Value:
        return getattr(call.builder, instruction)(*call.operands(), flags=("contract",))

    _numba.type_callable(symbol)(lambda context: lambda a, b: _vector if _vector in (a, b) else None)
    for pair in ((_vector, _vector), (_vector, types.Number), (types.Number, _vector)):
        _lower(symbol, emit, *pair)


for _symbol, _name in (("add", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv")):
    _define(getattr(operator, _symbol), _name)
    _define(getattr(operator, "i" + _symbol), _name)
