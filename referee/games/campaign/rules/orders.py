"""Sealed orders (O6). Whether a sheet is legal depends only on its side's own forces and on the board."""

from pydantic import Field

from referee import kit
from referee.games.campaign.rules.letters import post
from referee.games.campaign.rules.sight import hold_the_news, look
from referee.games.campaign.scenario import MOST_FORCES, Force, Prose, Route
from referee.games.campaign.world import CampaignWorld, Steps


class Split(kit.Model):
    force: str
    name: kit.Name
    taken: list[kit.Units]
    """How much of each unit leaves."""


class Merge(kit.Model):
    force: str
    into: str


class Sheet(kit.Model):
    regroups: list[Split | Merge] = Field(default=[], max_length=MOST_FORCES)
    routes: dict[str, Route] = {}
    """A force that is left out keeps the route that it hasn't finished."""
    words: Prose = ""


class Orders(kit.Sealed[CampaignWorld, Sheet], saved_as="campaign.Orders"):
    waits_for_reveal = False
    answers_stand = True

    def if_absent(self, world: CampaignWorld, key: str) -> Sheet:
        return Sheet()

    def check_answer(self, world: CampaignWorld, key: str, answer: Sheet) -> None:
        as_ordered(world, key, answer)

    def carry_out(self, world: CampaignWorld, answers: kit.Answers[Sheet], say: kit.Say) -> Steps:
        world.phase = "March"
        say("The orders are in.", event=kit.Noted(kind="orders"))
        for seat, written in answers.items():
            if (sheet := still_possible(world, seat, written)) != written:
                world.note(seat, "Marches", "Events overtook some of your orders, which were dropped.")
            others = {key: force for key, force in world.forces.items() if force.owner != seat}
            ordered = as_ordered(world, seat, sheet)
            if len(others) + len(ordered) > MOST_FORCES:
                # To have refused the sheet would have told its writer how many forces the rest have.
                world.note(seat, "Marches", "There was no room for more forces, so none was split or merged.")
                ordered = as_ordered(world, seat, still_possible(world, seat, Sheet(routes=sheet.routes)))
            world.forces = {
                key: ordered.get(key, force)
                for key, force in world.forces.items()
                if key in others or key in ordered
            } | ordered
            if sheet.words.strip():
                post(world, seat, kit.GM, sheet.words, say)
        look(world)
        hold_the_news(world)
        return []


def still_possible(world: CampaignWorld, seat: str, sheet: Sheet) -> Sheet:
    """A sheet, less whatever the umpire's edits have overtaken."""
    kept = Sheet(regroups=sheet.regroups, words=sheet.words)
    while kit.refusal_of(as_ordered, world, seat, kept):
        kept.regroups.pop()
    kept.routes = world.possible(as_ordered(world, seat, kept), sheet.routes)
    return kept


def as_ordered(world: CampaignWorld, seat: str, sheet: Sheet) -> dict[str, Force]:
    """Copies of a side's forces, regrouped and given their routes."""
    forces = {key: force.model_copy(deep=True) for key, force in world.forces_of(seat).items()}
    for number, order in enumerate(sheet.regroups):
        if isinstance(order, Merge):
            _merge(_own(forces, order.force), _own(forces, order.into))
            del forces[order.force]
        elif len(forces) < (most := MOST_FORCES // len(world.sides)):
            forces[f"{seat}-{world.turn}-{number}"] = _split(_own(forces, order.force), order)
        else:
            raise kit.RuleError("O6", f"A side can split its forces into {most} at most.")
    for key, route in sheet.routes.items():
        world.check_route(_own(forces, key), route)
        forces[key].follow(route)
    return forces


def _own(forces: dict[str, Force], key: str) -> Force:
    if key not in forces:
        raise kit.RuleError("O6", "You have no such force.")
    return forces[key]


def _merge(force: Force, into: Force) -> None:
    if force is into or force.at != into.at:
        raise kit.RuleError("O6", "Only two forces in one place can be merged.")
    for part in (force, into):
        for unit in part.units:
            unit.pace = unit.pace or (part.speed, part.sight)
    into.take_in(*force.units)
    into.speed = min(into.speed, force.speed)
    into.sight = max(into.sight, force.sight)
    into.spent = min(into.spent, force.spent) if force.route[:1] == into.route[:1] else 0


def _split(force: Force, order: Split) -> Force:
    shares = list(zip(force.units, order.taken, strict=False))
    if len(order.taken) != len(force.units) or any(taken > unit.strength for unit, taken in shares):
        raise kit.RuleError("O6", f"{force.name} doesn't have those units.")
    if not 0 < sum(order.taken) < force.strength:
        raise kit.RuleError("O6", "Choose some units to leave, and some to stay.")
    part = force.model_copy(update={"name": order.name, "route": [], "spent": 0})
    part.units = [unit.model_copy(update={"strength": n}) for unit, n in shares if n]
    force.units = [u.model_copy(update={"strength": u.strength - n}) for u, n in shares if n < u.strength]
    for each in (force, part):
        paces = [unit.pace or (each.speed, each.sight) for unit in each.units]
        each.speed = min(speed for speed, _ in paces)
        each.sight = max(sight for _, sight in paces)
    return part
