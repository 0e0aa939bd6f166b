"""Sixteen float32 values that a kernel treats as one number.

A range over 13 cards fits in one such value. LLVM maps it to the widest registers that the
machine has, so `a * b + c` is a single instruction where there is AVX-512 and four on NEON.
The functions here exist only inside kernels, apart from `zeros`.
"""

import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core import cgutils

from bluffhouse.solver.jit import Floats

WIDTH = 16
Vector: TypeAlias = Any

_numba: Any = extending
_arrays: Any = cgutils
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_INDEX = ir.IntType(32)
_ZERO = ir.Constant(_VECTOR, [0.0] * WIDTH)
_vector: Any = type("VectorType", (types.Type,), {})("Vector")
_numba.register_model(type(_vector))(
    lambda manager, kind: _numba.models.PrimitiveModel(manager, kind, _VECTOR)
)


def zeros(*shape: int) -> Floats:
    """An array of shape `(*shape, WIDTH)` in which no row straddles two cache lines."""
    size = math.prod(shape) * WIDTH
    raw = np.zeros(size + WIDTH, np.float32)
    skip = -raw.ctypes.data % (4 * WIDTH) // 4
    return raw[skip : skip + size].reshape(*shape, WIDTH)


def _instruction(result: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Turn a function that emits LLVM code into one that kernels can call."""

    def register(emit: Callable[..., Any]) -> Callable[..., Any]:
        def typer(a: Any, b: Any = None, c: Any = None, d: Any = None, e: Any = None) -> Any:
            return result

        _numba.type_callable(emit)(lambda context: typer)
        _numba.lower_builtin(emit, cast(Any, types.VarArg)(types.Any))(emit)
        return emit

    return register


def _shuffle(builder: Any, first: Any, second: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INDEX, WIDTH), picks))


def _widen(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if kind == _vector:
        return value
    number = context.cast(builder, value, kind, types.float32)
    return _shuffle(builder, builder.insert_element(_ZERO, number, _INDEX(0)), _ZERO, [0] * WIDTH)


def _operands(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    return [_widen(context, builder, *pair) for pair in zip(signature.args, args, strict=True)]


def _address(context: Any, builder: Any, kinds: Any, args: Any) -> Any:
    if (kinds[0].dtype, kinds[0].layout, kinds[0].ndim) != (types.float32, "C", len(args)):
        raise TypeError(f"lanes need a contiguous float32 array of {len(args)} axes: {kinds[0]}")
    array = context.make_array(kinds[0])(context, builder, args[0])
    shape = _arrays.unpack_tuple(builder, array.shape)
    row = context.get_constant(types.intp, 0)
    for size, kind, index in zip(shape, kinds[1:], args[1:], strict=False):
        row = builder.add(builder.mul(row, size), context.cast(builder, index, kind, types.intp))
    return builder.gep(builder.bitcast(array.data, _VECTOR.as_pointer()), [row])


@_instruction(_vector)
def load(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`load(array, i, j)` is `array[i, j, :]`."""
    return builder.load(_address(context, builder, signature.args, args), align=4)


@_instruction(types.none)
def store(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`store(array, i, j, value)` is `array[i, j, :] = value`."""
    value = _widen(context, builder, signature.args[-1], args[-1])
    builder.store(value, _address(context, builder, signature.args[:-1], args[:-1]), align=4)
    return context.get_dummy_value()


@_instruction(_vector)
def spread(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`spread(x)` has the number x in every lane."""
    return _operands(context, builder, signature, args)[0]


@_instruction(_vector)
def above(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`above(a, b, x, y)` is x in the lanes where a > b, and y in the others."""
    a, b, x, y = _operands(context, builder, signature, args)
    return builder.select(builder.fcmp_ordered(">", a, b), x, y)


@_instruction(_vector)
def larger(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`larger(a, b)` is the larger of the two in each lane."""
    a, b = _operands(context, builder, signature, args)
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


def _shifted(builder: Any, value: Any, by: int) -> Any:
    picks = [lane - by if 0 <= lane - by < WIDTH else WIDTH for lane in range(WIDTH)]
    return _shuffle(builder, value, _ZERO, picks)


@_instruction(_vector)
def running(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`running(a)` has in each lane the sum of the lanes before it."""
    value = _shifted(builder, args[0], 1)
    for by in (1, 2, 4, 8):
        value = builder.fadd(value, _shifted(builder, value, by))
    return value


@_instruction(types.float32)
def summed(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`summed(a)` is the sum of all lanes."""
    value = args[0]
    for by in (8, 4, 2, 1):
        swapped = _shuffle(builder, value, value, [lane ^ by for lane in range(WIDTH)])
        value = builder.fadd(value, swapped)
    return builder.extract_element(value, _INDEX(0))


def _define(symbol: Any, instruction: str) -> None:
    def typer(a: Any, b: Any) -> Any:
        return _vector if _vector in (a, b) else None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        operands = _operands(context, builder, signature, args)
        return getattr(builder, instruction)(*operands, flags=("contract",))

    _numba.type_callable(symbol)(lambda context: typer)
    for pair in ((_vector, _vector), (_vector, types.Number), (types.Number, _vector)):
        _numba.lower_builtin(symbol, *pair)(emit)


for _symbol, _name in (("add", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv")):
    _define(getattr(operator, _symbol), _name)
    _define(getattr(operator, "i" + _symbol), _name)
