"""Placing troops (rules 3 to 6, G1, G2)."""

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Draft, Text
from referee.engine.errors import RuleError
from referee.engine.events import Placed
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.words import counted, listed
from referee.engine.world import Model
from referee.games.aggression.bot.strategy import best_placement
from referee.games.aggression.screens.keypad import keypad
from referee.games.aggression.world import AggressionWorld, Holding


class Placement(Model):
    region: str
    troops: int


class Place(Step[AggressionWorld], saved_as="aggression.Place"):
    def asks(self, world: AggressionWorld) -> dict[str, Ask]:
        if world.phase != "deployment" or not world.can_place(world.mover):
            return {}
        return {world.mover: Decision(world.mover, "placement", Placement)}

    def stand_in(self, world: AggressionWorld, key: str) -> Placement:
        # Nobody may pass, so a missing player spends as little as the rules allow.
        return Placement(region=min(world.empty, key=lambda p: len(world.board.touching[p])), troops=1)

    def check(self, world: AggressionWorld, key: str, answer: Placement) -> None:
        if answer.region not in world.board.at:
            raise RuleError("4", "That region is not on this map.")
        if held := world.holdings.get(answer.region):
            name = world.board.called(answer.region)
            if held.owner == key:
                raise RuleError("G2", f"{name} is yours already, and can't be topped up.")
            raise RuleError("4", f"{name} is taken. Choose an empty region.")
        if answer.troops < 1:
            raise RuleError("G2", "Place at least 1 troop: nobody may pass.")
        if answer.troops > world.reserves[key]:
            raise RuleError("3", f"You have only {counted(world.reserves[key], 'troop')} left.")

    def resolve(self, world: AggressionWorld, answers: Answers, say: Say) -> list[Step[AggressionWorld]]:
        for seat, placed in answers.items():
            region, troops, had = placed.region, placed.troops, world.reserves[seat]
            world.holdings[region] = Holding(owner=seat, troops=troops)
            world.reserves[seat] -= troops
            if not world.reserves[seat]:
                world.spent.append(seat)
            world.moved.append(seat)
            world.mover = world.other(seat)
            name = world.board.called(region)
            say(
                f"{world.name(seat)} places {troops} in {name}, and has {had - troops or 'none'} left.",
                rule="3 4",
                why=f"{had} − {troops} = {had - troops}",
                event=Placed(owner=seat, place=region, count=troops),
                seats=[seat],
                places=[region],
            )
        return []

    def form(self, world: AggressionWorld, key: str, draft: Draft) -> Form:
        called, left, region = world.board.called, world.reserves[key], draft.get("region")
        places = {place: Button(called(place), {"region": place}) for place in world.empty}
        blocks: list[Block] = []
        if world.hints == "on":
            where, troops = best_placement(world, key)
            blocks.append(Text(f"Hint: the computer would place {troops} in {called(where)}.", "good", "G14"))
        if not isinstance(region, str) or region not in places:
            prompt = f"Tap an empty region. You have {counted(left, 'troop')} left."
            return Form(prompt, blocks, rule="4 5 G2", places=places)

        def place(label: str, troops: int) -> Button:
            return Button(label, answer=Placement(region=region, troops=troops))

        blocks += keypad("Troops", left, draft, lambda troops: place(str(troops), troops))
        blocks.append(_surroundings(world, key, region))
        actions = [Button("Back", {"region": None, "page": None}), place(f"All {left}", left)]
        prompt = f"How many of your {left} go in {called(region)}?"
        return Form(prompt, blocks, actions, "4 5 G2", places, chosen=[region])


def _surroundings(world: AggressionWorld, seat: str, region: str) -> Text:
    enemy, around = world.other(seat), world.board.touching[region]
    foes = [
        f"{held.troops} in {world.board.called(place)}"
        for place in around
        if (held := world.holdings.get(place)) and held.owner == enemy and not held.struck
    ]
    beside = f"{world.name(enemy)} has {listed(foes)}" if foes else f"{world.name(enemy)} has nothing"
    return Text(f"{beside} next door, and {world.reserves[enemy] or 'none'} to place.", "muted")
