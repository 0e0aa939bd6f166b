"""The files that a guest reads, such as its weights. A run must not mix the games of two models."""

import os
import site
import sys
import sysconfig
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path

LIBRARIES = (
    sysconfig.get_path("stdlib"),
    *site.getsitepackages(),
    site.getusersitepackages(),
    str(Path(__file__).parents[1]),
)
NO_MODELS = (*LIBRARIES, "/dev", "/etc", "/proc", "/sys")


def digest_of(path: str | Path) -> str | None:
    with suppress(OSError), Path(path).open("rb") as file:
        return file_digest(file, "sha256").hexdigest()[:8]
    return None


class Watch:
    """For the guest's own process, where it stays for good."""

    def __init__(self) -> None:
        self._opened: set[str] = set()
        self._told: set[str] = set()
        self._folder = Path.cwd()
        sys.addaudithook(self._hear)

    def add_named(self, source: bytes) -> None:
        """A library in C opens files unseen. So those in the folder that the bot's source names count too."""
        self._opened |= {str(each) for each in self._folder.iterdir() if os.fsencode(each.name) in source}

    def news(self) -> dict[str, str | None]:
        """The digest of each file that it has not yet told of. Within the folder, the path is relative."""
        new, self._told, found = self._opened - self._told, set(self._opened), {}
        for path in map(Path, new):
            if (
                path.is_file()
                and not any(path.is_relative_to(each) for each in NO_MODELS)
                and path.suffix != ".pyc"
            ):
                is_own = path.is_relative_to(self._folder)
                found[str(path.relative_to(self._folder) if is_own else path)] = digest_of(path)
        return found

    def _hear(self, event: str, args: tuple[object, ...]) -> None:
        if event == "open":
            path, _, flags = args
            if (
                isinstance(path, str | bytes | Path)
                and isinstance(flags, int)
                and not flags & (os.O_WRONLY | os.O_RDWR)
            ):
                self._opened.add(str(Path(os.fsdecode(path)).absolute()))
