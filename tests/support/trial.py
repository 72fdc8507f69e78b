"""A position played by hand in a test: decisions, taps and chosen dice."""

from referee.engine.asks import Decision, Draw, Roll
from referee.engine.forms import edited
from referee.engine.play import parse
from referee.engine.state import Agenda, State
from referee.kit.match import Match


class _Given:
    def __init__(self, values):
        self.values = list(values)

    def roll(self, key, pool):
        faces = self.values.pop(0)
        faces = [faces] if isinstance(faces, int) else list(faces)
        assert len(faces) == pool.count, f"{pool.label} rolls {pool.count} dice, not {len(faces)}"
        assert set(faces) <= set(pool.die.faces)
        return faces

    def draw(self, key, deck, count):
        assert len(self.values) == count and set(self.values) <= set(deck)
        return self.values


class Trial(Match):
    def __init__(self, game, world, *steps, seed=0):
        state = State(world, [Agenda(list(steps))], version=game.version if game else 1)
        super().__init__(game, state, seed=seed, listening=True)
        self.drafts = {}

    def question(self, kind, seat=None):
        found = [q for q in self.waiting() if isinstance(q.ask, kind) and seat in (None, q.ask.seat)]
        assert found, f"No {kind.__name__} for {seat}; waiting on {[(q.step, q.ask) for q in self.waiting()]}"
        return found[0]

    def answer(self, seat, answer):
        question = self.question(Decision, seat)
        self.play.decide(question, parse(question.ask.answer, answer))

    def roll(self, *pools):
        """One list of faces for each pool of the waiting roll."""
        question = self.question(Roll)
        assert len(pools) == len(question.ask.pools)
        self.play.roll(question, _Given(pools))

    def draw(self, *cards):
        self.play.roll(self.question(Draw), _Given(cards))

    def let_the_app_roll(self):
        while rolls := [q for q in self.waiting() if not isinstance(q.ask, Decision)]:
            self.play.roll(rolls[0], self.chance)

    def form(self, seat):
        question, draft = self.question(Decision, seat), self.drafts.get(seat, {})
        return question.step.form(self.world, question.key, draft).ready(draft)

    def tap(self, seat, *keys):
        """Tap buttons by key: an action's label, "Row or group label/Button label", or "@place"."""
        for key in keys:
            form = self.form(seat)
            assert key in (known := [button.key for button in form.buttons()]), f"{key} not in {known}"
            button = form.press(key)
            if button.answer is not None:
                self.answer(seat, button.answer)
            keep = button.edit is not None
            self.drafts[seat] = edited(self.drafts.get(seat, {}), button.edit) if keep else {}

    def said(self, seat=None):
        """Everything that a seat, or the room, has been told."""
        return "\n".join(line.text for line in self.play.say.lines if line.readable_by(seat))
