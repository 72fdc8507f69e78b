import pytest

from referee.boards.text import decode, read_json, read_rows, tidy
from referee.engine.errors import Refusal
from tests.boards.helpers import CONQUEST

WORDS = "Liège\nCôte d’Or\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_and_line_end_give_the_same_text(encoding, end):
    assert decode(WORDS.replace("\n", end).encode(encoding)) == WORDS


def test_a_big_endian_mark_padding_a_doubled_mark_and_an_end_of_file_mark_are_dropped():
    assert decode(("\ufeff" + WORDS).encode("utf-16-be")) == WORDS
    assert decode(CONQUEST.replace("\n", "\0\n").encode()) == CONQUEST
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


def test_json_may_have_a_title_fences_comments_and_escaped_emoji():
    text = 'Friday\n```json\n{"a": "\\ud83d\\ude00 // #", /* b */ b: [1,],\n# c\n}\n```'
    assert read_json(text) == {"a": "😀 // #", "b": [1]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 100_000, "nested too deeply"),
        ('{"a":' * 100_000, "nested too deeply"),
        ("9" * 5000, "huge number"),
        ('Title\n{"a": [1,\n', "Line 2: .* cut short"),
        ("# only a remark", "cut short"),
        ('{\n"a"; 1}', "Line 2: .* column 4, where “;”"),
    ],
    ids=range(6),
)
def test_bad_json_is_refused_with_its_place(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_json(text)


@pytest.mark.parametrize("mark", "\t;,|")
def test_rows_read_alike_with_any_separator(mark):
    text = f'sep={mark}\nName{mark}Links{mark}\r\n\r\n Ash {mark} "Bay{mark} Cot"\nBay{mark}"Ash\nCot"\nCot'
    assert [(row.line, row.cells) for row in read_rows(text)] == [
        (2, ["Name", "Links"]),
        (4, ["Ash", tidy(f"Bay{mark} Cot")]),
        (5, ["Bay", "Ash Cot"]),
        (7, ["Cot"]),
    ]


def test_headings_settle_which_mark_is_the_separator():
    rows = read_rows("Moor; or so\nName,Links\nAsh,Bay;Cot\n", {"name", "links"})
    assert rows[-1].cells == ["Ash", "Bay;Cot"]
