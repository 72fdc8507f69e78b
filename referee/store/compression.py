"""Snapshots and boards are stored as compressed JSON."""

import zlib
from typing import Any

from pydantic_core import from_json, to_json


def pack(document: Any) -> bytes:
    return zlib.compress(to_json(document), 3)


def unpack(packed: bytes) -> Any:
    return from_json(zlib.decompress(packed))
