import pytest

from referee.boards.text import decode, tidy
from referee.engine.errors import Refusal

WORDS = "Liège\nCôte d’Or\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_and_line_end_give_the_same_text(encoding, end):
    assert decode(WORDS.replace("\n", end).encode(encoding)) == WORDS


def test_a_big_endian_mark_padding_a_doubled_mark_and_an_end_of_file_mark_are_dropped():
    assert decode(("\ufeff" + WORDS).encode("utf-16-be")) == WORDS
    assert decode(WORDS.replace("\n", "\0\n").encode()) == WORDS
    assert decode(("\ufeff\ufeff" + WORDS + "\x1a").encode()) == WORDS


def test_every_latin_1_letter_reads_as_itself():
    letters = bytes(range(0xA0, 0x100))
    assert decode(letters) == letters.decode("latin-1")


def test_text_that_breaks_its_own_mark_is_refused_with_the_line():
    with pytest.raises(Refusal, match="Line 2: the UTF-16 text is damaged"):
        decode(WORDS.encode("utf-16")[:-1])


def test_a_binary_file_is_refused():
    with pytest.raises(Refusal, match="isn't a text file"):
        decode(b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)))


def test_tidy_leaves_only_what_can_be_seen():
    assert tidy("\ufeff Lie\u0300ge\u00a0\x07 Sud\ud800") == "Liège Sud"
