"""Games played by bots through the table, for whatever reads their record."""

import shutil
from contextlib import closing, contextmanager
from functools import cache
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image

from referee.engine.asks import Decision
from referee.engine.world import COLOURS, GM
from referee.games.registry import game_named
from referee.history.campaigns import find_campaign
from referee.history.chronicle import Search, chronicle
from referee.history.records import record
from referee.store.photos import clean_photo
from referee.table.opening import Entrant, new_game
from referee.table.switches import use_table_dice
from referee.table.table import Table

NAMES = ["Anna", "Boris", "Chen", "Dara", "Emeka", "Freya"]
AWKWARD = ["<b>", "=1+1", "Zoë|*"]


def start(table, rules="concurrent", names=NAMES[:3], **options):
    return new_game(
        table, rules, [Entrant(*seated) for seated in zip(COLOURS, names, strict=False)], **options
    )


def world_of(table, game):
    with table.sitting(game) as sitting:
        return sitting.world


def waiting(table, game):
    with table.sitting(game) as sitting:
        return [question for question in sitting.questions() if not question.answered]


def answer_once(table, game, rng, habits=None):
    with table.sitting(game) as sitting:
        question = waiting(table, game)[0]
        answer = {"by": "app"}
        if isinstance(question.ask, Decision):
            habit = (habits or {}).get(question.ask.seat, "")
            answer = sitting.game.bot_answer(sitting.world, question.step, question.key, rng, habit)
        private = question.ask.secret or question.ask.sealed
        table.submit(game, question.ask.seat if private else GM, sitting.ask_id(question), answer)


def play(table, game, until=lambda world: False, *, most=20_000, seed=1, habits=None):
    """Play on until the game is over, `until` holds, or `most` answers have been given."""
    rng = Random(seed)
    for _ in range(most):
        world = world_of(table, game)
        if world.winners is not None or until(world):
            break
        answer_once(table, game, rng, habits)
    return game


def undo(table, game):
    table.undo(game, GM, table.screen(game, GM).undo[0])


def move_back(table, seconds):
    """As if everything so far had been played that much earlier."""
    with table.database.transaction() as session:
        bound = session.connection()
        bound.exec_driver_sql("UPDATE entry SET at = at - ?", (seconds,))
        bound.exec_driver_sql("UPDATE game SET created = created - ?1, updated = updated - ?1", (seconds,))
    table.forget()


def play_to_mid_battle(table, game):
    """With table dice, until one exchange of a battle has been rolled and the next one waits."""
    rng = Random(1)
    use_table_dice(table, game, True)
    for _ in range(2_000):
        answer_once(table, game, rng)
        said = [line for logged in table.log(game, None, 1) for line in logged.lines]
        if any(line.luck for line in said) and not any(line.tag == "battle" for line in said):
            return game
    raise AssertionError("No battle lasted more than one exchange")


def text_of(table, form="jsonl", campaign=None, **search):
    return "".join(record(table, find_campaign(table, campaign), form, Search(**search)))


def snap(colour="teal"):
    picture = BytesIO()
    Image.new("RGB", (60, 40), colour).save(picture, "PNG")
    return clean_photo(picture.getvalue())


@cache
def _played(name):
    """Each is played once, however many tests read it."""
    folder = TemporaryDirectory()
    with closing(Table(Path(folder.name), Random(3))) as table:
        if name == "mid-battle":
            game = play(table, start(table, "ayla", AWKWARD, campaign="Thursdays"), most=12)
            undo(table, game)
            play_to_mid_battle(table, game)
        elif name == "finished":
            settings = game_named("ayla").preset().settings.model_copy(update={"turn_limit": 6})
            game = start(table, "ayla", NAMES[:3], campaign="Thursdays", settings=settings)
            habits = {"red": "outlaws", "blue": "peacekeeping", "green": "roads"}
            play(table, game, lambda world: world.turn == 3, habits=habits)
            move_back(table, 30 * 86_400)
            play(table, game, habits=habits)
    return folder


@contextmanager
def club(folder, name="empty"):
    """A table of its own, holding "empty", "mid-battle" (with awkward names) or "finished" (two evenings)."""
    shutil.copytree(_played(name).name, folder, dirs_exist_ok=True)
    with closing(Table(folder, Random(4))) as table:
        yield table


def latest(table):
    return table.journal.games()[0].id


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.ids, self._words = [], [], set(), []
        self.feed(html)
        self.text = " ".join(" ".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.addresses += [value for name, value in attrs if name in ("href", "src")]
        self.ids |= {value for name, value in attrs if name == "id"}

    def handle_data(self, data):
        if self.tags[-1:] != ["style"]:
            self._words.append(data)

    def stands_alone(self):
        inside = all(to.startswith("data:image/jpeg") or to[1:] in self.ids for to in self.addresses)
        return inside and not {"script", "link", "iframe"} & set(self.tags)


def told(table, evening=None, **search):
    return list(chronicle(table, find_campaign(table), Search(**search), evening))
