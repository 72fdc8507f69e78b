"""Dice and cards from the real table, typed in as faces or as just their result."""

from referee.engine.asks import Draw, Roll
from referee.engine.dice import Die, Outcomes, Pool, Source, face_words
from referee.engine.errors import Refusal
from referee.engine.words import counted
from referee.screens.entered import Entered, dice_of
from referee.table.ledger import Ledger


def faces_entered(roll: Roll, entered: Entered) -> list[list[int]]:
    dice = dice_of(roll)
    held = [Die(die.sides) if entered.ordinary else die for die in dice]
    typed: list[int | str] = [*entered.faces]
    typed += face_words(held[len(typed) :], entered.run)
    if len(typed) != len(dice):
        raise Refusal(f"This roll takes {counted(len(dice), 'die', 'dice')}, not {len(typed)}.")
    read = [die.read(face) for die, face in zip(held, typed, strict=True)]
    if entered.ordinary:
        read = [die.face(position) for die, position in zip(dice, read, strict=True)]
    faces = iter(read)
    return [[next(faces) for _ in range(pool.count)] for pool in roll.pools]


def faces_of_result(roll: Roll, questions: list[Outcomes], picks: list[str]) -> list[list[int]]:
    if not questions:
        raise Refusal("This roll has to be entered as its faces.")
    if len(picks) != len(questions):
        raise Refusal(f"This result takes {counted(len(questions), 'choice')}, not {len(picks)}.")
    faces = [[pool.die.faces[0]] * pool.count for pool in roll.pools]
    for question, pick in zip(questions, picks, strict=True):
        if pick not in question.choices:
            raise Refusal(f"“{pick[:40]}” is not a possible result of this roll.")
        for index, shown in question.choices[pick].items():
            faces[index] = shown
    return faces


def cards_entered(draw: Draw, entered: Entered) -> list[str]:
    if len(entered.picks) != draw.count:
        raise Refusal(f"This draw takes {counted(draw.count, 'card')}, not {len(entered.picks)}.")
    if len(set(entered.picks)) < draw.count:
        raise Refusal("The same card can't be drawn twice.")
    if not set(entered.picks) <= set(draw.deck):
        raise Refusal("One of those cards is not in the deck.")
    return entered.picks


class RealDice:
    """Hands the engine what was typed, and writes it in the ledger."""

    def __init__(self, ledger: Ledger, source: Source, pools: list[list[int]], cards: list[str]) -> None:
        self._ledger = ledger
        self._source = source
        self._pools = iter(pools)
        self._cards = cards
        self.overruled = False

    def roll(self, key: str, pool: Pool) -> list[int]:
        faces = next(self._pools)
        self.overruled |= self._ledger.enter_faces(key, pool, faces, self._source)
        return faces

    def draw(self, key: str, deck: list[str], count: int) -> list[str]:
        self.overruled |= self._ledger.enter_cards(key, deck, self._cards)
        return self._cards
