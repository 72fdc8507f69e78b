"""Release 1.0.0 runs this for `ayla_taps`: it stores a game as a turn begins, and prints that turn's moves.

python ayla_turn.py FOLDER SEED TURN
"""

import json
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

from pydantic_core import to_jsonable_python

from referee.engine.asks import Decision, Draw
from referee.engine.narration import Say
from referee.engine.play import Play
from referee.kit.match import SeededDice
from referee.table.table import Table
from tests.support.positions import play_until, start


class Given:
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, key, pool):
        return next(self.faces)

    def draw(self, key, deck, count):
        return list(self.faces)


def result_of(question, pool, faces):
    """The choice that stands for these faces."""
    stand_ins = {choice: next(iter(given.values())) for choice, given in question.choices.items()}
    if pool.scores:
        return next(
            c for c, given in stand_ins.items() if given.count(1) == sum(f <= pool.scores for f in faces)
        )
    return [choice for choice, given in stand_ins.items() if given[0] <= faces[0]][-1]


def purchases(step, world, key, budget):
    """The keys that fill in a spending sheet, with All wherever it does."""
    draft, keys = {"paper": True}, []
    for place, stands in budget.recruits.items():
        if step.form(world, key, draft).chosen != [place]:
            keys.append(f"@{place}")
        draft["at"] = place
        for kind, count in Counter(stands).items():
            every = step.form(world, key, draft).ready(draft).press(f"{kind.capitalize()}/All")
            at_once = every.edit["budget"]["recruits"][place].count(kind) == count
            for label in ["All"] if at_once else ["+"] * count:
                keys.append(f"{kind.capitalize()}/{label}")
                draft |= step.form(world, key, draft).ready(draft).press(keys[-1]).edit
    return keys


def next_move(game, play, rng):
    question, world = next(q for q in play.questions() if not q.answered), play.state.world
    step, ask = question.step, question.ask
    move = {"step": type(step).__name__, "seat": ask.seat, "covered": ask.secret or ask.sealed}
    if isinstance(ask, Decision):
        answer = game.bot_answer(world, step, question.key, rng)
        move |= {"answer": to_jsonable_python(answer)}
        if move["step"] == "March" and answer.do != "end":
            ready = step.onward.stands if answer.do == "go on" else world.ready(answer.origin)
            room = world.room(answer.target) if world.holder(answer.target) == ask.seat else len(ready)
            move |= {"ready": ready, "room": room}
        if move["step"] == "Spend":
            move["keys"] = purchases(step, world, question.key, answer)
        play.decide(question, answer)
    elif isinstance(ask, Draw):
        cards = rng.sample(list(ask.deck), ask.count)
        move["cards"] = [list(ask.deck).index(card) for card in cards]
        play.roll(question, Given(cards))
    else:
        faces = [SeededDice(rng).roll("", pool) for pool in ask.pools]
        results = zip(step.outcomes(world, question.key), ask.pools, faces, strict=True)
        move["results"] = [f"{asked.question}/{result_of(asked, *rolled)}" for asked, *rolled in results]
        move["faces"] = faces
        play.roll(question, Given(faces))
    return move


def main(folder, seed, turn):
    with closing(Table(folder, Random(seed))) as table:
        game = start(table, "ayla", 4, ["paper"] * 4, table_dice=True)
        play_until(table, game, lambda sitting: sitting.world.turn == turn, seed)
        with table.sitting(game) as sitting:
            rules, play = sitting.game, Play(sitting.load(sitting.head.snapshot), Say())
    moves, rng = [], Random(seed)
    while play.state.world.turn == turn:
        moves.append(next_move(rules, play, rng))
    print(json.dumps({"game": game, "moves": moves, "ends": to_jsonable_python(play.state.world)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
