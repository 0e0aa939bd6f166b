"""Machine code on disk. Whatever goes wrong with it costs a compile and a warning, and nothing more."""

import hashlib
import logging
import pickle
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

from numba.core import caching, serialize
from numba.core.base import BaseContext
from numba.core.codegen import Codegen
from numba.core.compiler import CompileResult

from bluffhouse.locales import message, system_language
from bluffhouse.solver.fingerprint import fingerprint

log = logging.getLogger(__name__)


class KernelCache(caching.NullCache):
    """Numba's own cache raises at a damaged file or a folder that cannot be written."""

    def __init__(self, kernel: Callable[..., object]) -> None:
        self._kernel = kernel

    @cached_property
    def _files(self) -> "_Files | caching.NullCache":
        """Not before the first call, when all that the kernel reads is defined."""
        try:
            return _Files(self._kernel)
        except RuntimeError:  # Numba has found no folder.
            _warn("solver.cache-unwritable")
            return caching.NullCache()

    def load_overload(self, sig: object, target_context: BaseContext) -> object:
        files = self._files
        try:
            return files.load_overload(sig, target_context)
        except Exception:  # A damaged pickle can raise anything.
            _warn("solver.cache-damaged")
            self._write(files.flush)
            return None

    def save_overload(self, sig: object, cres: CompileResult) -> None:
        self._write(self._files.save_overload, sig, cres)

    def _write(self, action: Callable[..., None], *args: object) -> None:
        try:
            action(*args)
        except OSError:
            _warn("solver.cache-unwritable")
            self._files.disable()


class _Sealed(caching.CompileResultCacheImpl):
    """Numba would run machine code with a wrong byte in it, or that of another version of the kernel."""

    def __init__(self, kernel: Callable[..., object]) -> None:
        super().__init__(kernel)
        self.fingerprint = fingerprint(kernel)

    def reduce(self, cres: CompileResult) -> tuple[bytes, bytes]:
        data = serialize.dumps(super().reduce(cres))
        return self._seal(data), data

    def rebuild(self, target_context: BaseContext, payload: tuple[bytes, bytes]) -> object:
        seal, data = payload
        if seal != self._seal(data):
            raise pickle.UnpicklingError
        return super().rebuild(target_context, pickle.loads(data))

    def _seal(self, data: bytes) -> bytes:
        return hashlib.sha256(self.fingerprint + data).digest()


class _Files(caching.FunctionCache):
    _impl_class: Any = _Sealed

    def _index_key(self, sig: object, codegen: Codegen) -> tuple[object, bytes]:
        return super()._index_key(sig, codegen), self._impl.fingerprint


@cache
def _warn(code: str) -> None:
    """Once in a process, and not for each kernel."""
    log.warning(message(code).text(system_language()))
