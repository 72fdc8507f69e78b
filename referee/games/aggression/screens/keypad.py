"""Any number up to 100 in two taps, and up to 20 in one."""

from collections.abc import Callable

from referee.engine.blocks import Block, Button, Choices, Draft

_PAGE = 20
_COLUMNS = 5


def keypad(label: str, most: int, draft: Draft, button: Callable[[int], Button]) -> list[Block]:
    """A page of the numbers from 1 to `most`, and the pages around it. It keeps `draft["page"]`."""
    pages, page = -(-most // _PAGE), draft.get("page")
    if not isinstance(page, int) or not 0 <= page < pages:
        page = 0
    numbers = range(page * _PAGE + 1, min(most, (page + 1) * _PAGE) + 1)
    blocks: list[Block] = [Choices(label, [button(number) for number in numbers], _COLUMNS)]
    if pages > 1:
        first = max(0, min(page - _COLUMNS // 2, pages - _COLUMNS))
        turns = [
            Button(
                f"{n * _PAGE + 1}–{min(most, (n + 1) * _PAGE)}",
                {"page": n},
                selected=n == page,
                key=f"Range/{n * _PAGE + 1}+",
            )
            for n in range(first, min(pages, first + _COLUMNS))
        ]
        blocks.append(Choices("Range", turns, _COLUMNS))
    return blocks
