"""A SIMD vector: sixteen float32 values that a kernel treats as one number.

A range over 13 cards fits in one vector. LLVM maps it to the widest registers that the machine has, so
`a * b + c` is a single instruction where there is AVX-512, and four on NEON. Apart from `zeros`, the
functions here work only inside kernels, and a plain number may stand for a vector in them.

Numba has no vector types, so this module adds one through its low-level extension API, and uses parts of the
code generator (`make_array`, `cast`) that Numba does not promise to keep. `pyproject.toml` bounds Numba's
version, and `tests/solver/test_numba.py` fails if they change.
"""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types

from bluffhouse.solver.jit import Floats

WIDTH = 16
Vector: TypeAlias = Any

_numba: Any = extending
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_INDEX = ir.IntType(32)
_ZERO = ir.Constant(_VECTOR, [0.0] * WIDTH)
_vector: types.Type = type("VectorType", (types.Type,), {})("Vector")
_numba.register_model(type(_vector))(
    lambda manager, kind: _numba.models.PrimitiveModel(manager, kind, _VECTOR)
)


def zeros(*shape: int) -> Floats:
    """Return a zeroed array of shape `(*shape, WIDTH)`, in which no vector straddles two cache lines."""
    size = math.prod(shape) * WIDTH
    raw = np.zeros(size + WIDTH, np.float32)
    skip = -raw.ctypes.data % (4 * WIDTH) // 4
    return raw[skip : skip + size].reshape(*shape, WIDTH)


class _Emitter(NamedTuple):
    """The tools and the arguments that Numba hands to a function that emits LLVM code for one call."""

    context: Any  # Numba's compiler has no type hints.
    builder: ir.IRBuilder
    signature: Any
    args: Sequence[ir.Value]

    def operands(self) -> list[ir.Value]:
        """Return every argument of the call as an LLVM vector."""
        return [self.operand(at) for at in range(len(self.args))]

    def operand(self, at: int) -> ir.Value:
        """Return one argument of the call as an LLVM vector. A number is copied into every element."""
        if self.signature.args[at] == _vector:
            return self.args[at]
        first = self.builder.insert_element(_ZERO, self._cast(at, types.float32), _INDEX(0))
        return self.shuffle(first, _ZERO, [0] * WIDTH)

    def address(self, axes: int) -> ir.Value:
        """Emit a pointer to the vector that the call names by an array and its leading indices."""
        kind, builder = self.signature.args[0], self.builder
        if (kind.dtype, kind.layout, kind.ndim) != (types.float32, "C", axes):
            raise TypeError(f"vectors need a contiguous float32 array of {axes} axes: {kind}")
        array = self.context.make_array(kind)(self.context, builder, self.args[0])
        shape = [builder.extract_value(array.shape, axis) for axis in range(axes)]
        row = self.context.get_constant(types.intp, 0)
        for at, size in enumerate(shape[:-1], 1):
            row = builder.add(builder.mul(row, size), self._cast(at, types.intp))
        return builder.gep(builder.bitcast(array.data, _VECTOR.as_pointer()), [row])

    def shuffle(self, first: ir.Value, second: ir.Value, picks: list[int]) -> ir.Value:
        """Emit a vector made of the elements at `picks`, counted through `first` and then `second`."""
        return self.builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INDEX, WIDTH), picks))

    def shifted(self, value: ir.Value, by: int) -> ir.Value:
        """Emit a vector whose elements have moved `by` places up, with zeros coming in."""
        return self.shuffle(value, _ZERO, [at - by if at >= by else WIDTH for at in range(WIDTH)])

    def _cast(self, at: int, kind: types.Type) -> ir.Value:
        """Emit one argument of the call, converted to a Numba type."""
        return self.context.cast(self.builder, self.args[at], self.signature.args[at], kind)


_Emit = Callable[[_Emitter], ir.Value]


def _register_code(symbol: object, emit: _Emit, *kinds: object) -> None:
    """Tell Numba to use `emit` for calls of `symbol` with arguments of these types."""
    _numba.lower_builtin(symbol, *kinds)(lambda *given: emit(_Emitter(*given)))


def _instruction(result: types.Type) -> Callable[[_Emit], Callable[..., Vector]]:
    """Return a decorator that makes a function which emits LLVM code callable from kernels."""

    def register(emit: _Emit) -> Callable[..., Vector]:
        """Tell Numba the result type and the code of one vector function, and return that function."""
        _numba.type_callable(emit)(lambda context: lambda a, b=None, c=None, d=None, e=None: result)
        _register_code(emit, emit, cast(Any, types.VarArg)(types.Any))
        return emit

    return register


@_instruction(_vector)
def load(emitter: _Emitter) -> ir.Value:
    """Read a vector from an array: in a kernel, `load(array, i, j)` is `array[i, j, :]`."""
    return emitter.builder.load(emitter.address(len(emitter.args)), align=4)


@_instruction(types.none)
def store(emitter: _Emitter) -> ir.Value:
    """Write a vector to an array: in a kernel, `store(array, i, j, value)` is `array[i, j, :] = value`."""
    emitter.builder.store(emitter.operand(-1), emitter.address(len(emitter.args) - 1), align=4)
    return emitter.context.get_dummy_value()


@_instruction(_vector)
def broadcast(emitter: _Emitter) -> ir.Value:
    """Make a vector from a number: in a kernel, `broadcast(x)` has x in every element."""
    return emitter.operand(0)


@_instruction(_vector)
def where_greater(emitter: _Emitter) -> ir.Value:
    """Choose by element: in a kernel, `where_greater(a, b, x, y)` is `np.where(a > b, x, y)`."""
    a, b, x, y = emitter.operands()
    return emitter.builder.select(emitter.builder.fcmp_ordered(">", a, b), x, y)


@_instruction(_vector)
def maximum(emitter: _Emitter) -> ir.Value:
    """Compare by element: in a kernel, `maximum(a, b)` is `np.maximum(a, b)`."""
    a, b = emitter.operands()
    return emitter.builder.select(emitter.builder.fcmp_ordered(">", a, b), a, b)


@_instruction(_vector)
def prefix_sums(emitter: _Emitter) -> ir.Value:
    """Sum cumulatively: in a kernel, each element of `prefix_sums(a)` is the sum of those before it."""
    value = emitter.shifted(emitter.args[0], 1)
    for by in (1, 2, 4, 8):
        value = emitter.builder.fadd(value, emitter.shifted(value, by))
    return value


@_instruction(types.float32)
def sum_of(emitter: _Emitter) -> ir.Value:
    """Add up a vector: in a kernel, `sum_of(a)` is the sum of all its elements."""
    value = emitter.args[0]
    for by in (8, 4, 2, 1):
        value = emitter.builder.fadd(value, emitter.shuffle(value, value, [at ^ by for at in range(WIDTH)]))
    return emitter.builder.extract_element(value, _INDEX(0))


def _define_operator(symbol: object, instruction: str) -> None:
    """Make a Python operator, such as `+`, work on vectors in kernels, by one LLVM instruction."""

    def emit(emitter: _Emitter) -> ir.Value:
        """Emit the operator's LLVM instruction on its two operands."""
        return getattr(emitter.builder, instruction)(*emitter.operands(), flags=("contract",))

    _numba.type_callable(symbol)(lambda context: lambda a, b: _vector if _vector in (a, b) else None)
    for pair in ((_vector, _vector), (_vector, types.Number), (types.Number, _vector)):
        _register_code(symbol, emit, *pair)


for _symbol, _name in (("add", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv")):
    _define_operator(getattr(operator, _symbol), _name)
    _define_operator(getattr(operator, "i" + _symbol), _name)
