import pytest

from referee.drawing.direction import MARK, in_order, markup_in_order
from referee.drawing.svg import text

ANNA, DAVID, OMAR = "אנה", "דוד", "عبد الله"


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("Zoë 3, Жанна 5", "Zoë 3, Жанна 5"),
        (f"{ANNA} 3, {DAVID} 5", f"{ANNA}| 3, {DAVID}| 5"),
        (f"{OMAR} (3) beats {ANNA}–{DAVID}.", f"{OMAR}| (3) beats {ANNA}|–{DAVID}|."),
        (ANNA, f"{ANNA}|"),
        ("Eve\u202e takes 12", "Eve takes 12"),
        ("שלום, יש לי 3 חיילים.", "שלום, יש לי 3 חיילים.|"),
    ],
)
def test_g01_each_name_is_closed_once_and_a_whole_sentence_is_left_whole(words, shown):
    assert in_order(words) == in_order(in_order(words)) == shown.replace("|", MARK)


def test_g01_what_a_device_sends_back_is_untouched():
    button = f'<button data-key="{ANNA}/+">{ANNA} &amp; {DAVID} 3</button><script>"{ANNA}"</script>'
    assert markup_in_order(button) == button.replace(" &amp;", f"{MARK} &amp;").replace(" 3", f"{MARK} 3")


def test_g01_words_in_a_drawing_are_closed_too():
    assert f">{ANNA}{MARK} 3<" in text(f"{ANNA} 3", 0, 0, 10, "#000")
