"""A digest of all that goes into a kernel's machine code.

Numba freezes the constants that a kernel reads and copies in the kernels that it calls, but notices a change
only in the kernel's own file.
"""

import hashlib
import sys
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

import numpy as np

LIBRARIES = {"llvmlite", "numba", "numpy", *sys.stdlib_module_names}
OPTIONS = Path(__file__).with_name("jit.py")


def fingerprint(kernel: object) -> bytes:
    return hashlib.sha256(repr([_file(OPTIONS), *_parts(kernel, (), set())]).encode()).digest()


def _parts(value: object, names: tuple[str, ...], seen: set[object]) -> Iterator[object]:
    """`names` are those in the code that reads `value`, and so the attributes that it may read."""
    value = getattr(value, "py_func", getattr(value, "_defn", value))  # Of a kernel, or of an intrinsic.
    if isinstance(value, FunctionType | ModuleType | type):
        home = value.__name__ if isinstance(value, ModuleType) else value.__module__
        yield home, value.__name__
        if isinstance(value, FunctionType):
            names = tuple(_names(value.__code__))
        if home.partition(".")[0] not in LIBRARIES and (value, names) not in seen:
            seen.add((value, names))
            yield from _parts(_within(value, names), names, seen)
    elif isinstance(value, tuple):
        yield len(value), getattr(value, "_fields", None)
        for item in value:
            yield from _parts(item, names, seen)
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.shape, value.tobytes()
    elif isinstance(value, int | float | complex | str | bytes | Enum | np.generic | np.dtype):
        yield value
    else:  # It is no constant that Numba could freeze.
        yield type(value).__name__


def _within(owner: FunctionType | ModuleType | type, names: tuple[str, ...]) -> tuple[object, ...]:
    scope = owner.__globals__ if isinstance(owner, FunctionType) else vars(owner)
    read = tuple((name, scope[name]) for name in names if name in scope)
    if isinstance(owner, ModuleType):
        return read
    hints = tuple(owner.__annotations__.items())  # They give the order of a named tuple's fields.
    if isinstance(owner, type):
        return read, hints
    enclosed = tuple(cell.cell_contents for cell in owner.__closure__ or ())
    return read, hints, enclosed, owner.__defaults__, _file(Path(owner.__code__.co_filename))


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def _file(path: Path) -> bytes:
    """Nothing for a function that was generated, such as a method of a named tuple."""
    return hashlib.sha256(path.read_bytes()).digest() if path.is_file() else b""
