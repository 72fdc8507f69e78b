"""Letters and couriers (O19). A writer is never told how far a letter has to go, or what became of it."""

from referee import kit
from referee.engine.words import printable
from referee.games.campaign.scenario import Prose
from referee.games.campaign.world import CampaignWorld, Letter, Posted, Steps

MOST_A_TURN = 30
_KEPT = 20
"""A side's older letters are still in its log."""


class Written(kit.Model):
    to: str
    text: Prose


class WriteLetter(kit.DecideErrand[CampaignWorld, Written], saved_as="campaign.WriteLetter"):
    title = "Write a letter"
    icon = "pencil"
    upfront = True
    seat: str

    def ask(self, world: CampaignWorld) -> kit.Decision:
        return self.decision(self.seat, "letter", secret=True)

    def check_answer(self, world: CampaignWorld, answer: Written) -> None:
        if answer.to == self.seat or answer.to not in (*world.seats, kit.GM):
            raise kit.RuleError("O19", "Choose whom the letter is for.")
        if not answer.text.strip():
            raise kit.RuleError("O19", "Write the letter first.")
        sent = [(posted.letter.sender, posted.letter.turn) for posted in world.post.values()]
        if sent.count((self.seat, world.turn)) >= MOST_A_TURN:
            raise kit.RuleError("O19", f"A side sends {MOST_A_TURN} letters a turn at most.")

    def carry_out(self, world: CampaignWorld, answer: Written, say: kit.Say) -> Steps:
        post(world, self.seat, answer.to, answer.text, say)
        return []


def party(world: CampaignWorld, seat: str) -> str:
    return "the umpire" if seat == kit.GM else world.name(seat)


def post(world: CampaignWorld, sender: str, to: str, text: str, say: kit.Say) -> None:
    letter = Letter(sender=sender, to=to, text=printable(text), turn=world.turn)
    world.letters_written += 1
    posted = world.post[world.letters_written] = Posted(letter=letter)
    if sender != kit.GM:
        _file(world, sender, letter)
        say(f"{world.name(sender)} writes to {party(world, to)}: {letter.text}", to=sender, until_end=True)
    way = 0 if kit.GM in (sender, to) else _distance(world, sender, to)
    posted.to_ride = way or 0
    if way is None or (world.holding_post and kit.GM not in (sender, to)):
        posted.state = "held"
    elif not way:
        deliver(world, posted, to, say)


def _distance(world: CampaignWorld, sender: str, to: str) -> int | None:
    """Between the two sides' first forces. With no way between them, the letter waits for the umpire."""
    if not world.settings.courier:
        return 0
    origin, target = (next((force.at for force in world.forces_of(s).values()), None) for s in (sender, to))
    return kit.steps_from(origin, world.board.touching).get(target) if origin and target else None


def ride(world: CampaignWorld, say: kit.Say) -> None:
    """The couriers' turn."""
    for number, posted in list(world.post.items()):
        if posted.state == "riding":
            posted.to_ride = max(0, posted.to_ride - world.settings.courier)
            if not posted.to_ride:
                deliver(world, posted, posted.letter.to, say)
        elif posted.state == "arrived" and posted.letter.turn < world.turn - 1:
            del world.post[number]


def deliver(world: CampaignWorld, posted: Posted, reader: str, say: kit.Say) -> None:
    """To the side that it is for, or into other hands."""
    letter = posted.letter
    posted.shown_to.append(reader)
    if reader == letter.to:
        posted.state = "arrived"
    if reader != kit.GM:
        _file(world, reader, letter)
        about = f"A letter from {party(world, letter.sender)} to {world.name(letter.to)}"
        about += "" if reader == letter.to else f" has fallen into {world.name(reader)}'s hands"
        text = f"{about}: {letter.text}"
        say(text, to=reader, until_end=True, event=kit.Noted(kind="note"), seats=[reader])
        world.note(reader, "Letters", text)


def _file(world: CampaignWorld, seat: str, letter: Letter) -> None:
    world.beliefs[seat].letters = [*world.beliefs[seat].letters, letter][-_KEPT:]
