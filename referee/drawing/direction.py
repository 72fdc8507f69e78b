"""Names that run right to left, in sentences that run left to right.

Left alone, such a name draws the figures and the names after it into its own run, and shows them
backwards. An invisible left-to-right mark after the name ends its run. Marks are added as words are shown,
and are never stored.
"""

import re

MARK = "\u200e"

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
# These would turn the rest of a sentence round.
_OVERRIDES = "\u200e\u200f\u202a-\u202e\u2066-\u2069"
# Every page is searched, and one range rules out a Latin letter several times as quickly as all of them.
_ANY = re.compile(f"[^\\0-\u058f](?<=[{_LETTERS}{_OVERRIDES}])")
_OVERRIDE = re.compile(f"[{_OVERRIDES}]")
_RUN = re.compile(f"[{_LETTERS}]+(?:(?:[ '’\u200c\u200d-]|&#39;|&#x27;)[{_LETTERS}]+)*")
_ENGLISH = re.compile(r"(?<![&#\w])[A-Za-z]")
_FIGURE = re.compile(r"(?<![#\w])[0-9]")
_TAG_OR_CODE = re.compile(r"(<(?:script|style)\b.*?</(?:script|style)>|<[^>]*>)", re.DOTALL)


def in_order(words: str) -> str:
    """Words as they should be shown.

    >>> in_order("אנה 3, דוד 5") == f"אנה{MARK} 3, דוד{MARK} 5"
    True
    """
    if words.isascii() or not _ANY.search(words):
        return words
    return "\n".join(map(_line_in_order, _OVERRIDE.sub("", words).split("\n")))


def markup_in_order(markup: str) -> str:
    """The same for the words of HTML or SVG. Attributes stay as they are, since devices send them back."""
    if markup.isascii() or not _ANY.search(markup):
        return markup
    parts = _TAG_OR_CODE.split(markup)
    parts[::2] = map(in_order, parts[::2])
    return "".join(parts)


def _line_in_order(line: str) -> str:
    # Somebody's own sentence, such as a note, is one run from end to end.
    own = not _ENGLISH.search(line) and (not _FIGURE.search(line) or line.rstrip().endswith(tuple(".!?؟")))
    return line + MARK if own and _RUN.search(line) else _RUN.sub(rf"\g<0>{MARK}", line)
