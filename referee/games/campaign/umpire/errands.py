"""What the umpire can do at any time: tell a side, meddle with the post, publish, and end the campaign."""

from typing import Generic, Literal, TypeVar

from pydantic import Field

from referee import kit
from referee.engine.words import printable
from referee.games.campaign.rules.letters import WriteLetter, deliver, post
from referee.games.campaign.rules.sight import publish, size_of
from referee.games.campaign.rules.turns import HEADINGS, Ending, check_ending, end
from referee.games.campaign.scenario import Prose
from referee.games.campaign.screens.maps import side_map, true_map
from referee.games.campaign.screens.view import letter_row
from referee.games.campaign.umpire.editing import TENS, Correct
from referee.games.campaign.world import CampaignWorld, Heading, Report, Sighting, Steps

A = TypeVar("A")


def errands(world: CampaignWorld, seat: str) -> list[kit.Errand[CampaignWorld]]:
    return [Correct(), Tell(), Post(), Publish(), End()] if seat == kit.GM else [WriteLetter(seat=seat)]


class _InSecret(kit.DecideErrand[CampaignWorld, A], Generic[A], saved_as="campaign.InSecret"):
    upfront = True

    def ask(self, world: CampaignWorld) -> kit.Decision:
        return self.decision(kit.GM, "umpiring", secret=True)


class Tale(kit.Model):
    seat: str = ""
    heading: Heading | Literal["At once"] = "Other news"
    text: Prose = ""
    place: str = ""
    """Where a false sighting goes, if there is one."""
    owner: str = kit.NEUTRAL
    strength: int = Field(default=1, ge=0, le=99_999)


class TaleDraft(kit.DraftModel, Tale):
    model_config = {"extra": "ignore"}


class Tell(_InSecret[Tale], saved_as="campaign.Tell"):
    """O18: what is added to a report reads like the rest of it."""

    title = "Tell a side"

    def check_answer(self, world: CampaignWorld, answer: Tale) -> None:
        if answer.seat not in world.seats or answer.owner not in world.owners:
            raise kit.RuleError("O18", "Choose the side to be told.")
        if answer.place not in (*world.board.at, "") or not (answer.place or answer.text.strip()):
            raise kit.RuleError("O18", "Write something first, or tap the place of a false sighting.")

    def carry_out(self, world: CampaignWorld, answer: Tale, say: kit.Say) -> Steps:
        text, name = printable(answer.text), world.name(answer.seat)
        if text and answer.heading != "At once":
            world.note(answer.seat, answer.heading, text)
            say(f"The umpire adds to {name}'s report: {text}", to=[], until_end=True, rule="O18")
        elif text:
            post(world, kit.GM, answer.seat, text, say)
        if answer.place:
            size = size_of(world, answer.strength)
            planted = Sighting(owner=answer.owner, at=answer.place, turn=world.turn, size=size)
            world.drafts.setdefault(answer.seat, Report()).planted.append(planted)
            told = f"The umpire puts a false sighting at {world.called(answer.place)} in {name}'s report."
            say(told, to=[], until_end=True, rule="O18", places=[answer.place])
        return []

    def show(self, world: CampaignWorld, page: kit.Page[Tale, TaleDraft]) -> kit.Form:
        draft = page.draft
        form = kit.Form("Tell a side something, true or not.", rule="O18", lit=[], still=True)
        form.blocks = [kit.pick_owner("Whom", world, world.seats, draft.seat, page.sets("seat"))]
        if draft.seat not in world.seats:
            return form
        headings = ["At once", *HEADINGS]
        where = kit.pick_one("Now, or in their report under", headings, draft.heading, page.sets("heading"))
        form.blocks += [kit.Field("text", "Your words", lines=3), where]
        form.places = kit.pick_place(
            world.board, world.board.at, lambda p: page.edit(place=p if p != draft.place else None)
        )
        form.scene = side_map(world, draft.seat)
        if draft.place:
            label = f"A false sighting at {world.called(draft.place)}, of"
            others = [owner for owner in world.owners if owner != draft.seat]
            form.blocks.append(kit.pick_owner(label, world, others, draft.owner, page.sets("owner")))
            form.blocks.append(kit.number("Strength", draft.strength, page.sets("strength"), by=TENS))
            form.chosen = [draft.place]
        else:
            form.blocks.append(kit.Text("For a false sighting, tap its place on their map.", "muted"))
        form.actions = [page.submit("Tell them", Tale(**dict(draft)), tone="primary")]
        return form


class Meddling(kit.Model):
    do: Literal["hold", "release", "hand over", "hold all", "hold none"]
    letter: int = 0
    to: str = ""


class Post(_InSecret[Meddling], saved_as="campaign.Post"):
    """O19."""

    title = "Read the letters"
    icon = "eye"

    def _choices(self, world: CampaignWorld, number: int) -> dict[str, Meddling]:
        posted = world.post[number]
        found = {}
        if posted.state == "held":
            found["Let it go on"] = Meddling(do="release", letter=number)
        elif posted.state == "riding":
            found["Hold it back"] = Meddling(do="hold", letter=number)
        for seat in world.seats:
            if seat not in (posted.letter.sender, *posted.shown_to):
                found[f"Hand it to {world.name(seat)}"] = Meddling(do="hand over", letter=number, to=seat)
        return found

    def check_answer(self, world: CampaignWorld, answer: Meddling) -> None:
        offered = self._choices(world, answer.letter).values() if answer.letter in world.post else ()
        if answer.do not in ("hold all", "hold none") and answer not in offered:
            raise kit.RuleError("O19", "That can no longer be done with that letter.")

    def carry_out(self, world: CampaignWorld, answer: Meddling, say: kit.Say) -> Steps:
        if answer.do in ("hold all", "hold none"):
            world.holding_post = answer.do == "hold all"
            say(f"New letters {'wait' if world.holding_post else 'go on'}.", to=[], until_end=True)
            return []
        posted = world.post[answer.letter]
        if posted.state != "arrived":
            posted.state = "riding" if answer.do == "release" else "held"
        if answer.to or (answer.do == "release" and not posted.to_ride):
            deliver(world, posted, answer.to or posted.letter.to, say)
        else:
            say(f"{world.name(posted.letter.sender)}'s letter is {posted.state}.", to=[], until_end=True)
        return []

    def show(self, world: CampaignWorld, page: kit.Page[Meddling]) -> kit.Form:
        to = page.sends(lambda hold: Meddling(do="hold all" if hold else "hold none"), stay=True)
        form = kit.Form("The latest letters." if world.post else "Nobody has written lately.", rule="O19")
        ways = {False: "Go on", True: "Wait for me"}
        form.blocks = [kit.pick_one("New letters", ways, world.holding_post, to, 2)]
        for number, posted in reversed(world.post.items()):
            state = {"riding": f"{kit.counted(posted.to_ride, 'border')} to ride", "held": "Held back"}
            choices = self._choices(world, number).items()
            buttons = [page.submit(label, choice, {}, key=f"{number}/{label}") for label, choice in choices]
            read = [world.name(seat) for seat in posted.shown_to if seat != posted.letter.to]
            fate = state.get(posted.state, "Arrived") + (f" · read by {kit.listed(read)}" if read else "")
            form.blocks += [letter_row(world, posted.letter), kit.Choices(fate, buttons)]
        return form


class News(kit.Model):
    text: Prose = ""
    places: list[str] = []


class NewsDraft(kit.DraftModel):
    text: str = ""
    places: list[str] = []


class Publish(_InSecret[News], saved_as="campaign.Publish"):
    """O21."""

    title = "Publish news"
    icon = "flag"

    def check_answer(self, world: CampaignWorld, answer: News) -> None:
        if not set(answer.places) <= world.board.at.keys() or not (answer.places or answer.text.strip()):
            raise kit.RuleError("O21", "Write the news first, or tap the places to show.")

    def carry_out(self, world: CampaignWorld, answer: News, say: kit.Say) -> Steps:
        text = printable(answer.text) or "The umpire brings the public map up to date."
        say(text, depth="headline", event=kit.Noted(kind="note"), seats=world.seats)
        publish(world, dict.fromkeys(answer.places), say)
        return []

    def show(self, world: CampaignWorld, page: kit.Page[News, NewsDraft]) -> kit.Form:
        chosen, everywhere = page.draft.places, list(world.board.at)
        whole = kit.toggle(
            "The whole map", chosen == everywhere, lambda on: page.edit(places=everywhere if on else None)
        )
        hint = kit.Text("Tap any places whose holders and forces everybody is to see.", "muted")
        blocks: list[kit.Block] = [kit.Field("text", "The news", lines=4), hint, kit.Choices("", [whole])]
        news = News(text=page.draft.text, places=chosen)
        send = page.submit("Publish", news, tone="primary", confirm="Publish this to everybody?")
        places = kit.pick_places(world.board, everywhere, chosen, page.sets("places"))
        return kit.Form(
            "News for the room.", blocks, [send], "O21", places, chosen, scene=true_map(world), still=True
        )


class EndingDraft(kit.DraftModel):
    winners: list[str] = []


class End(kit.DecideErrand[CampaignWorld, Ending], saved_as="campaign.End"):
    title = "End the campaign"
    icon = "crown"
    what = "ending"
    ends_game = True

    def check_answer(self, world: CampaignWorld, answer: Ending) -> None:
        check_ending(world, answer)

    def carry_out(self, world: CampaignWorld, answer: Ending, say: kit.Say) -> Steps:
        end(world, answer, say)
        return []

    def show(self, world: CampaignWorld, page: kit.Page[Ending, EndingDraft]) -> kit.Form:
        names, winners = {seat: world.name(seat) for seat in world.seats}, page.draft.winners
        question = "End the campaign, and tell everybody everything?"
        finish = page.submit("End the campaign", Ending(winners=winners), tone="danger", confirm=question)
        choices = kit.pick_many("Winners", names, winners, page.sets("winners"))
        return kit.Form("Name any winners.", [choices], [finish], "O21 O22")
