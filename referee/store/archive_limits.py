"""How large one part of an archive may be. The writer keeps to what the reader will take."""

from referee.engine.errors import Refusal

MOST_IN_ONE_PART = 8 * 1024 * 1024
"""For the ZIP's own index, and for each document, entry, position and photo."""
MOST_LINES = 400_000
"""Of narration, in one entry."""
_MOST_VALUES = 500_000
_LONG_STORY = 1_000
_TIMES_MORE = 8
_LIKELY_RATIO = 40
_LINE = b'"text"'


class TooLarge(Refusal):
    def __init__(self, limit: str, where: str) -> None:
        super().__init__(f"One part of that archive {limit}, which is the limit ({where}).")
        self.limit = limit


def room_for(entry: bytes) -> int:
    """How many parts' room an entry has, judged by its start: a huge battle is thousands of lines in one."""
    if len(entry) < _LONG_STORY * len(_LINE):
        return 1
    return _TIMES_MORE if entry.count(_LINE, 0, MOST_IN_ONE_PART) >= _LONG_STORY else 1


def room_for_positions(archive_size: int) -> int:
    """Positions are compressed inside the archive too, so unpacked they have an allowance of their own."""
    return archive_size * _LIKELY_RATIO


def within_size(part: bytes, where: str, room: int = 1) -> bytes:
    if len(part) > MOST_IN_ONE_PART * room:
        raise TooLarge(f"is larger than {8 * room} MB", where)
    return part


def within_limits(text: bytes, where: str, room: int = 1) -> bytes:
    """Parsed, a few bytes of JSON can take thirty times the room."""
    if len(text) <= MOST_LINES:
        return text
    if sum(map(within_size(text, where, room).count, (b",", b"[", b"{"))) > _MOST_VALUES * room:
        raise TooLarge(f"has more than {_MOST_VALUES * room:,} values", where)
    if text.count(_LINE) > MOST_LINES:
        raise TooLarge(f"has more than {MOST_LINES:,} lines", where)
    return text
