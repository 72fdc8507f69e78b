"""Starting and moving a game on a real table, as the checks need to."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from referee.engine.asks import Decision
from referee.engine.blocks import Button, Field, walk
from referee.engine.errors import Refusal
from referee.engine.play import Question
from referee.engine.state import Agenda
from referee.engine.step import Step
from referee.engine.world import COLOURS, GM
from referee.games.registry import game_named
from referee.kit.testing.faults import DeadEnd, Fault, require
from referee.screens.screen import InHand
from referee.sitting.sitting import Sitting
from referee.table import taps, ticks
from referee.table.opening import Entrant, new_game
from referee.table.table import Table

NAMES = ("Anna", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hal")
TO_THE_TABLE = "Fight it on the table"

_MOST_BOT_MOVES = 20_000


def start(table: Table, rules: str, players: int = 2, modes: Sequence[str] = (), **options: Any) -> str:
    modes = [*modes, *["phone"] * players]
    entrants = [Entrant(COLOURS[n], NAMES[n], modes[n]) for n in range(players)]
    game = new_game(table, rules, entrants, **options)
    if (pieces := game_named(rules).pieces) and not pieces.usual:
        ticks.use_physical_board(table, game, True)
    return game


def arrange(table: Table, game: str, change: Callable[[Any], Sequence[Step[Any]] | None]) -> None:
    """Store what `change(world)` does to the world. If it returns steps, they become the agenda."""
    with table.sitting(game) as sitting:
        move = table.begin(sitting)
        if steps := change(move.world):
            move.play.state.agendas[:] = [Agenda(list(steps), opened=move.play.entry)]
        move.play.recheck()
        move.play.settle()
        table.commit(sitting, move, GM, "errand", "The position", {})


def next_question(sitting: Sitting) -> Question | None:
    return next((question for question in sitting.questions() if not question.answered), None)


def bot_move(table: Table, game: str, rng: Random, habit: str = "") -> bool:
    """Let a bot, or the app's dice, give one answer through the table. False once nothing is asked."""
    with table.sitting(game) as sitting:
        if (question := next_question(sitting)) is None:
            return False
        answer = {"by": "app"}
        if isinstance(question.ask, Decision):
            answer = sitting.game.bot_answer(sitting.world, question.step, question.key, rng, habit)
            if answer is None:
                raise DeadEnd(f"Neither a bot nor any taps can answer {question.step.saved_as}")
        table.submit(game, question.ask.seat, sitting.ask_id(question), answer)
    return True


def play_until(
    table: Table,
    game: str,
    done: Callable[[Sitting], object],
    seed: int = 0,
    habit: str = "",
    most: int = _MOST_BOT_MOVES,
) -> None:
    """Let bots play until `done(sitting)`."""
    rng = Random(seed)
    for _ in range(most):
        with table.sitting(game) as sitting:
            if done(sitting):
                return
        require(bot_move(table, game, rng, habit), "The game ended first")
    raise Fault("The bots never got there")


def finish(table: Table, game: str, rng: Random) -> None:
    """Let bots play to the end."""
    try:
        for _ in range(_MOST_BOT_MOVES):
            if not bot_move(table, game, rng):
                break
    except Refusal as refusal:
        raise DeadEnd(f"Even the bot's answer is refused: {refusal}") from refusal
    if not table.screen(game, None).verdict:
        raise DeadEnd("The bots can't finish the game")


def stored(table: Table, game: str) -> dict[str, Any]:
    """The position on the disk, less the entry numbers that an undo moves on."""
    with table.sitting(game) as sitting:
        saved = sitting.load(table.journal.entry(game, table.journal.game(game).entries).snapshot).dump()
    for agenda in saved["agendas"]:
        del agenda["opened"]
    return saved


def open_buttons(hand: InHand | None) -> list[Button]:
    return (
        [button for button in hand.form.buttons() if not button.refusal] if hand and not hand.locked else []
    )


def fields_of(hand: InHand) -> list[str]:
    return [block.name for block in walk(hand.form.blocks) if isinstance(block, Field)]


def tap_something(table: Table, game: str, viewer: str, rng: Random) -> None:
    """One tap on whatever the form in hand offers."""
    hand = table.screen(game, viewer, uncovered=True).in_hand
    if hand and (buttons := open_buttons(hand)):
        words = ["3", "Zoë"]
        typed = {name: rng.choice(words) for name in fields_of(hand)}
        # What the form has filled in, such as the tray's dice, may be all that it can take.
        for block in walk(hand.form.blocks):
            if isinstance(block, Field) and block.value not in ("", *words):
                typed.pop(block.name, None)
        answers = [button for button in buttons if button.answer is not None]
        button = rng.choice(answers if answers and rng.random() < 0.3 else buttons)
        with suppress(Refusal):
            taps.tap(table, game, viewer, hand.id, button.key, typed)
