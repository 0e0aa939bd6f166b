"""Reading and writing files with clear errors, and parsing TOML as people really save and type it."""

import codecs
import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomli_w

from bluffhouse.core import Message, Refusal, message
from bluffhouse.core.errors import printable, quoted
from bluffhouse.core.moves import tidy
from bluffhouse.records import atomic

MAX_BYTES = 1_000_000
MAX_DEPTH = 8
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# A string or comment, which stays as it is; a string in curly quotes; or anything else. A string that
# is never closed is taken to its line's end, so that no input is scanned twice.
TOML_PIECE = re.compile(
    r'''(?P<kept>"""(?s:.*?)(?:"""|\Z)|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|\#.*)'''
    r"""|[“”„＂](?P<curly>[^“”„＂"\n]*)[“”„＂"]?|[‘’](?P<single>[^‘’"\n]*)[‘’]?|[^"'#“”„＂‘’]+"""
)


FENCE_LINE = re.compile(r"\ufeff?(?:```|~~~)\w*")
POSITION_LINE = re.compile(r"^[ \t]*position[ \t]*=(?P<value>.*)", re.IGNORECASE | re.MULTILINE)

AnyPath = str | os.PathLike[str]
"""A file's path as a caller may give it. Every public function that takes a path is annotated so."""


def as_path(path: AnyPath) -> Path:
    """Return a string, or any object that stands for a path, as a `Path`."""
    return Path(os.fsdecode(path))


def read_bytes(path: AnyPath) -> bytes:
    """Return a file's bytes, up to one more than the limit, and refuse a file that cannot be read."""
    try:
        with as_path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(_describe(error)) from None


def write_text(path: AnyPath, text: str) -> None:
    """Write a text to a file as UTF-8, atomically, and refuse with the file's name if that fails."""
    with _refusing_os_errors(path), atomic.replacing(as_path(path)) as draft:
        draft.write_bytes(text.encode())


def delete(path: Path) -> None:
    """Delete a file if it is there, and refuse with its name if that fails."""
    if os.path.lexists(path):
        with _refusing_os_errors(path):
            atomic.retry_while_locked(path.unlink)


@contextmanager
def _refusing_os_errors(path: AnyPath) -> Iterator[None]:
    """Turn an error of the system within the block into a refusal that names the file."""
    with named(path):
        try:
            yield
        except OSError as error:
            raise Refusal(_describe(error)) from None


def _describe(error: OSError) -> Message:
    """Return the message for an error that the system gave about a file."""
    if isinstance(error, FileNotFoundError):
        return message("file.missing")
    if isinstance(error, IsADirectoryError):
        return message("file.folder")
    return message("file.system", cause=error.strerror)


@contextmanager
def named(source: object) -> Iterator[None]:
    """Put a file's name before the reason of any refusal that the block raises."""
    try:
        yield
    except Refusal as error:
        code = "file.at" if error.reason.code == "record.move" else "file.in"
        name = os.fsdecode(source) if isinstance(source, os.PathLike) else str(source)
        raise Refusal(message(code, file=printable(name), cause=error.reason)) from None


def parse_toml(data: bytes) -> dict[str, Any]:
    """Parse a file's bytes as TOML with lower-case keys, forgiving what editors and keyboards do to it."""
    if len(data) > MAX_BYTES:
        raise Refusal(message("file.too-big"))
    text = re.sub(r"\r\n?", "\n", _decoded(data))
    text = POSITION_LINE.sub(_requoted, _without_fence(text))
    text = TOML_PIECE.sub(_straightened, text)
    try:
        document = _lower_keys(tomllib.loads(text), MAX_DEPTH)
    except Refusal:
        raise
    except RecursionError:
        raise Refusal(message("file.too-deep")) from None
    except ValueError as error:
        found = re.search(r"line (\d+)", str(error))
        lines = text.rstrip().split("\n")
        line = min(int(found[1]), len(lines)) if found else len(lines)
        cause = printable(str(error).partition(" (at ")[0][:80])
        raise Refusal(
            message("file.toml", line=line, text=quoted(lines[line - 1].strip()), cause=cause)
        ) from None
    return document


def _decoded(data: bytes) -> str:
    """Return bytes as text: UTF-16 or UTF-32 if they begin like it, and otherwise UTF-8."""
    encoding = next((name for mark, name in BYTE_ORDER_MARKS.items() if data.startswith(mark)), None)
    if encoding is None and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        raise Refusal(message("file.encoding", line=data.count(b"\n", 0, error.start) + 1)) from None


def _without_fence(text: str) -> str:
    """Return a text without the Markdown code fence that a chat puts around it. Lines keep their numbers."""
    lines = text.split("\n")
    filled = [index for index, line in enumerate(lines) if line.strip()]
    if len(filled) > 1 and all(FENCE_LINE.fullmatch(lines[end].strip()) for end in (filled[0], filled[-1])):
        lines[filled[0]] = lines[filled[-1]] = ""
    return "\n".join(lines)


def _requoted(line: re.Match[str]) -> str:
    """Return the line of the key `position` with its value as one string, whatever was pasted around it."""
    pasted = line["value"].partition("#")[0].strip()
    if not pasted or pasted.startswith(('"""', "'''")) or re.fullmatch(r'"[^"]*"', pasted):
        return line[0]
    return tomli_w.dumps({"position": pasted}).rstrip("\n")


def _straightened(piece: re.Match[str]) -> str:
    """Return one piece of TOML with straight quotes, and outside strings in lower case and plain forms."""
    if piece.lastgroup == "kept":
        return piece[0]
    if piece.lastgroup:
        return f'"{piece[piece.lastgroup]}"'
    text = re.sub("[\ufeff\u200b\x1a]", "", unicodedata.normalize("NFKC", piece[0]).lower())
    if re.search(r"(?:\.[\w \t-]*){8}", text):  # tomllib takes quadratic time over a long dotted key.
        raise Refusal(message("file.too-deep"))
    return text


def _lower_keys(table: dict[str, object], depth: int) -> dict[str, object]:
    """Return a table with all its keys tidied to lower case, and refuse two keys that become the same."""
    lowered: dict[str, object] = {}
    for key, value in table.items():
        if tidy(key) in lowered:
            raise Refusal(message("error.twice", key=quoted(key)))
        lowered[tidy(key)] = _lower_keys_within(value, depth - 1)
    return lowered


def _lower_keys_within(value: object, depth: int) -> object:
    """Return a value with the keys of all tables within it lowered, to at most `depth` levels."""
    if depth == 0:
        raise RecursionError
    if isinstance(value, list):
        return [_lower_keys_within(item, depth - 1) for item in value]
    return _lower_keys(value, depth) if isinstance(value, dict) else value
