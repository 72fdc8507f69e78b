"""A case file's JSON, as people write it."""

from typing import BinaryIO

from referee.boards.text import decode, read_json
from referee.engine.errors import Refusal

MOST_BYTES = 2_000_000


def read_file(stream: BinaryIO) -> object:
    data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Refusal("A case file is limited to 2 MB.")
    return read_json(decode(data))
