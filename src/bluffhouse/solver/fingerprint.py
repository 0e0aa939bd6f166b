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
OPTION_FILES = [Path(__file__).with_name(name) for name in ("jit.py", "numba_internals.py")]


def fingerprint(kernel: object) -> bytes:
    """Return a digest that changes whenever the code, constants or options that go into a kernel change."""
    ingredients = [*map(_file_digest, OPTION_FILES), *_ingredients(kernel, (), set())]
    return hashlib.sha256(repr(ingredients).encode()).digest()


def _ingredients(value: object, names: tuple[str, ...], seen: set[object]) -> Iterator[object]:
    """Yield everything about a value that could affect the machine code of a kernel that uses it.

    `names` are those in the code that reads `value`, and so the attributes of it that the code may read.
    """
    value = getattr(value, "__wrapped__", value)  # The Python function behind a kernel or an intrinsic.
    if isinstance(value, FunctionType | ModuleType | type):
        home = value.__name__ if isinstance(value, ModuleType) else value.__module__
        yield home, value.__name__
        if isinstance(value, FunctionType):
            names = tuple(_names_read(value.__code__))
        if home.partition(".")[0] not in LIBRARIES and (value, names) not in seen:
            seen.add((value, names))
            yield from _ingredients(_dependencies(value, names), names, seen)
    elif isinstance(value, tuple):
        yield len(value), getattr(value, "_fields", None)
        for item in value:
            yield from _ingredients(item, names, seen)
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.shape, value.tobytes()
    elif isinstance(value, int | float | complex | str | bytes | Enum | np.generic | np.dtype):
        yield value
    else:  # It is no constant that Numba could freeze.
        yield type(value).__name__


def _dependencies(owner: FunctionType | ModuleType | type, names: tuple[str, ...]) -> tuple[object, ...]:
    """Return the values that a function, module or class of ours refers to by any of `names`."""
    scope = owner.__globals__ if isinstance(owner, FunctionType) else vars(owner)
    read = tuple((name, scope[name]) for name in names if name in scope)
    if isinstance(owner, ModuleType):
        return read
    hints = tuple(owner.__annotations__.items())  # They give the order of a named tuple's fields.
    if isinstance(owner, type):
        return read, hints
    enclosed = tuple(cell.cell_contents for cell in owner.__closure__ or ())
    return read, hints, enclosed, owner.__defaults__, _file_digest(Path(owner.__code__.co_filename))


def _names_read(code: CodeType) -> Iterator[str]:
    """Yield the global and attribute names that a piece of code, or any function inside it, uses."""
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_read(inner)


def _file_digest(path: Path) -> bytes:
    """Return the SHA-256 of a source file, or nothing for generated code that has no file."""
    return hashlib.sha256(path.read_bytes()).digest() if path.is_file() else b""
