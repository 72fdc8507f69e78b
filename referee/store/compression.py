"""Boards, narration and positions are stored as compressed JSON."""

import zlib
from collections.abc import Callable
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import Dialect
from sqlalchemy.types import UserDefinedType


def pack(document: Any) -> bytes:
    return zlib.compress(to_json(document), 3)


def unpack(packed: bytes) -> Any:
    return from_json(zlib.decompress(packed))


def pack_position(position: bytes, opening: bytes) -> bytes:
    """With the game's opening position as zlib's dictionary, little more than the differences takes room."""
    packer = zlib.compressobj(3, zdict=opening)
    return packer.compress(position) + packer.flush()


def unpack_position(packed: bytes, opening: bytes) -> bytes:
    """Also reads one that was packed with no dictionary, as in format 1."""
    unpacker = zlib.decompressobj(zdict=opening)
    position = unpacker.decompress(packed)
    if not unpacker.eof:
        raise zlib.error("a position is cut short")
    return position


def has_dictionary(packed: bytes) -> bool:
    """Whether a position was packed against another, which its zlib header says."""
    return bool(packed[1] & 0x20)


def pack_lines(text: bytes) -> str | bytes:
    """Narration, from its JSON. Left as text, the entries that say nothing can be passed over by a query."""
    return "[]" if text == b"[]" else zlib.compress(text, 3)


def narration_json(stored: str | bytes) -> bytes:
    """Format 1 kept it as text."""
    return stored.encode() if isinstance(stored, str) else zlib.decompress(stored)


class PackedLines(UserDefinedType[list[dict[str, Any]]]):
    """An entry's narration. SQLite lets the column that held its JSON as text hold it packed too."""

    cache_ok = True

    def get_col_spec(self, **_: Any) -> str:
        return "JSON"

    def bind_processor(self, dialect: Dialect) -> Callable[[Any], str | bytes]:
        return lambda lines: pack_lines(to_json(lines or []))

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[Any], Any]:
        return lambda stored: from_json(narration_json(stored))
