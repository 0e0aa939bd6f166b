"""The files that a guest bot reads, such as its weights. A run must not mix the games of two models."""

import os
import site
import sys
import sysconfig
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path

LIBRARY_FOLDERS = (
    sysconfig.get_path("stdlib"),
    *site.getsitepackages(),
    site.getusersitepackages(),
    str(Path(__file__).parents[1]),
)
FOLDERS_WITHOUT_MODELS = (*LIBRARY_FOLDERS, "/dev", "/etc", "/proc", "/sys")


def digest_of(path: str | Path) -> str | None:
    """Return a short hash of a file's contents, or None if the file cannot be read."""
    with suppress(OSError), Path(path).open("rb") as file:
        return file_digest(file, "sha256").hexdigest()[:8]
    return None


class OpenedFiles:
    """The files that this process opens for reading from now on, as an audit hook sees them.

    Such a hook cannot be removed, so this is only for a guest bot's own process.
    """

    def __init__(self) -> None:
        self._opened: set[str] = set()
        self._reported: set[str] = set()
        self._folder = Path.cwd()
        sys.addaudithook(self._audit)

    def add_those_named_in(self, source: bytes) -> None:
        """Add the files of the working folder that a bot's source names: a C library opens them unseen."""
        self._opened |= {str(each) for each in self._folder.iterdir() if os.fsencode(each.name) in source}

    def new_digests(self) -> dict[str, str | None]:
        """Return the hash of each file opened since the last call, by path (relative, within the folder)."""
        new = self._opened - self._reported
        self._reported |= new
        digests = {}
        for path in filter(_may_be_model, map(Path, new)):
            shown = path.relative_to(self._folder) if path.is_relative_to(self._folder) else path
            digests[str(shown)] = digest_of(path)
        return digests

    def _audit(self, event: str, arguments: tuple[object, ...]) -> None:
        """Note the file's path, if Python's audit event says that one is being opened for reading."""
        if event != "open":
            return
        path, _, flags = arguments
        is_read_only = isinstance(flags, int) and not flags & (os.O_WRONLY | os.O_RDWR)
        if is_read_only and isinstance(path, str | bytes | Path):
            self._opened.add(str(Path(os.fsdecode(path)).absolute()))


def _may_be_model(path: Path) -> bool:
    """Whether a file may be part of a bot, and is not bytecode or a part of a library or of the system."""
    is_foreign = any(path.is_relative_to(folder) for folder in FOLDERS_WITHOUT_MODELS)
    return path.is_file() and not is_foreign and path.suffix != ".pyc"
