"""Names in any script, drawn with the host's own fonts.

Flutter paints its own text, and Flet gives it only Latin, Greek and Cyrillic. On meeting another character
it asks for one of several hundred pieces of the Noto fonts. We answer with the same characters, cut from
whichever installed font suits best, so a console that shows no such name is sent nothing.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import uharfbuzz as hb

FOLDERS = [
    Path(os.path.expandvars(folder)).expanduser()
    for folder in (
        "$WINDIR/Fonts",
        "$LOCALAPPDATA/Microsoft/Windows/Fonts",
        "/System/Library/Fonts",
        "/Library/Fonts",
        "~/Library/Fonts",
        "/usr/share/fonts",
        "/usr/local/share/fonts",
        "~/.local/share/fonts",
        "~/.fonts",
    )
]

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_COLOURED = {"CBDT", "COLR", "sbix"}
_DRAWABLE = {"glyf", "CFF ", "CFF2", *_COLOURED}
# These claim every character, and draw a box or nothing.
_STAND_INS = re.compile("last ?resort|blank|notdef", re.IGNORECASE)
_UNLIKE_OURS = re.compile("serif|mono|math|times|courier|song|sun|ming|mincho|unifont", re.IGNORECASE)
_JOINERS = {0x20, 0x200C, 0x200D, 0xFE0F}


def _numbers(code: str) -> Iterator[tuple[int, bool]]:
    """Flutter writes a number as decimal digits and then a letter, in base 26. Its case is a flag."""
    for digits, letter in re.findall(r"(\d*)([a-zA-Z])", code):
        yield int(digits or 0) * 26 + ord(letter.lower()) - ord("a"), letter.isupper()


def pieces_in(script: str) -> dict[str, "hb.Set"]:
    """The characters that Flutter expects of each piece, by its path, from the tables in its own script."""
    paths = re.findall(r'\("Noto [^"]+","([^"]+\.woff2)"\)', script)
    (groups,) = re.findall(r'"(,[0-9a-z,]{10000,})"', script)
    (runs,) = re.findall(r'\("(\d*[a-z]\d*[A-Z][0-9a-zA-Z]{10000,})"', script)
    # Runs of characters, each with the number of the group of pieces that hold it.
    by_group = defaultdict[int, hb.Set](hb.Set)
    first = 0
    length = 1
    for number, is_group in _numbers(runs):
        if is_group:
            by_group[number].add_range(first, first + length - 1)
            first += length
        length = 1 if is_group else number + 2
    pieces = {path: hb.Set() for path in paths}
    for number, group in enumerate(groups.split(",")):
        at = -1
        for gap, _ in _numbers(group):
            at += gap + 1
            pieces[paths[at]] |= by_group[number]
    return pieces


@dataclass(frozen=True, slots=True)
class Font:
    path: Path
    index: int
    family: str
    characters: "hb.Set"
    tables: frozenset[str]
    plain: bool

    def share_of(self, characters: "hb.Set") -> int:
        shared = characters.copy()
        shared &= self.characters
        return len(shared)

    def cut_to(self, characters: Iterable[int]) -> bytes | None:
        wanted = hb.SubsetInput()
        wanted.unicode_set.update({*characters, *_JOINERS})
        wanted.flags = hb.SubsetFlags.NO_HINTING
        try:
            cut: bytes = hb.subset(hb.Face(hb.Blob.from_file_path(self.path), self.index), wanted).blob.data
        except (hb.HarfBuzzError, RuntimeError):
            return None
        return cut


def fonts_in(folders: Iterable[Path]) -> Iterator[Font]:
    files = (file for folder in folders for file in folder.rglob("*") if file.suffix.lower() in _SUFFIXES)
    for file in sorted(files):
        try:
            blob = hb.Blob.from_file_path(file)
        except hb.HarfBuzzError:
            continue
        for index in range(hb.Face(blob).count):
            face = hb.Face(blob, index)
            family = face.get_name(hb.OTNameIdPredefined.FONT_FAMILY) or ""
            tables = {*face.table_tags}
            if tables & _DRAWABLE and not _STAND_INS.search(family):
                style = hb.Font(face).get_style_value
                looks = [style(tag) for tag in (hb.StyleTag.WEIGHT, hb.StyleTag.WIDTH, hb.StyleTag.ITALIC)]
                yield Font(file, index, family, face.unicodes, frozenset(tables), looks == [400, 100, 0])


class HostFonts:
    """Nothing is read until a piece is asked for."""

    def __init__(self, flutter_script: Path, folders: Iterable[Path] = FOLDERS) -> None:
        self._script = flutter_script
        self._folders = folders

    @cached_property
    def pieces(self) -> dict[str, "hb.Set"]:
        return pieces_in(self._script.read_text(encoding="utf-8"))

    @cached_property
    def _fonts(self) -> list[Font]:
        return list(fonts_in(self._folders))

    def piece(self, path: str, on_show: str) -> bytes | None:
        """Some pieces span scripts that no one font has, so what is `on_show` decides first."""
        characters = self.pieces.get(path, hb.Set())
        needed = hb.Set({ord(letter) for letter in set(on_show) if not letter.isascii()})
        needed &= characters

        def merit(font: Font) -> tuple[int, ...]:
            return (
                font.share_of(needed),
                bool(font.tables & _COLOURED) == ("emoji" in path),
                # Cutting loses Apple's own rules for joining letters, and keeps OpenType's.
                "morx" not in font.tables,
                round(3 * font.share_of(characters) / len(characters)),
                font.plain,
                not _UNLIKE_OURS.search(font.family),
                font.share_of(characters),
            )

        useful = [font for font in self._fonts if font.share_of(characters)]
        cuts = (font.cut_to(characters) for font in sorted(useful, key=merit, reverse=True))
        return next(filter(None, cuts), None)
