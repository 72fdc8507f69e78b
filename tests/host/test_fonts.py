from pathlib import Path

import flet_web
import pytest
import uharfbuzz as hb

from referee.host.fonts import HostFonts
from tests.support import fonts

SCRIPT = Path(flet_web.get_package_web_dir()) / "main.dart.js"
needs_fonts = pytest.mark.skipif(bool(fonts.MISSING), reason=fonts.WHY_SKIPPED)


@pytest.fixture(scope="module")
def installed():
    return HostFonts(SCRIPT, [file.parent for file in fonts.FILES.values()])


def holding(host_fonts, letter):
    return [path for path, characters in host_fonts.pieces.items() if ord(letter) in characters]


def glyphs(font, words):
    text = hb.Buffer()
    text.add_str(words)
    text.guess_segment_properties()
    hb.shape(hb.Font(hb.Face(font)), text)
    return [glyph.codepoint for glyph in text.glyph_infos]


@pytest.mark.parametrize(
    ("letter", "family"), [("ب", "arabic"), ("ש", "hebrew"), ("김", "kr"), ("ไ", "thai"), ("🐘", "emoji")]
)
def test_p21_flutters_tables_are_read_rightly(installed, letter, family):
    assert [path.split("/")[0].endswith(family) for path in holding(installed, letter)] == [True]


@needs_fonts
@pytest.mark.parametrize("letter", "بש李さ김अ🐘★⚔ẹ")
def test_p21_whichever_piece_is_asked_for_has_the_letter_on_show(installed, letter):
    for path in holding(installed, letter):
        font = installed.piece(path, f"Ann{letter}")
        assert glyphs(font, letter) != [0], path
        assert len(font) < 2_000_000


@needs_fonts
def test_p21_arabic_letters_still_join(installed):
    font = installed.piece(*holding(installed, "ب"), "")
    assert len({*glyphs(font, "ببب"), *glyphs(font, "ب")}) == 4


def test_p21_files_that_are_no_fonts_are_passed_over(tmp_path):
    (tmp_path / "empty.ttf").touch()
    (tmp_path / "words.ttc").write_text("ttcf and no more")
    (tmp_path / "folder.otf").mkdir()
    (tmp_path / "gone.ttf").symlink_to(tmp_path / "nowhere")
    bare = HostFonts(SCRIPT, [tmp_path, tmp_path / "absent"])
    assert bare.piece(*holding(bare, "ب"), "ب") is None


def test_p21_an_unknown_piece_is_no_path(installed):
    assert installed.piece("noto/../../../etc/passwd", "") is None
