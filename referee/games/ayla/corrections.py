"""The GM's correction. It is checked for structure, never for legality."""

from typing import ClassVar

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Draft
from referee.engine.errors import Refusal
from referee.engine.events import Corrected
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Icon, border_id
from referee.engine.step import Errand, Step
from referee.engine.world import GM, OUTLAWS
from referee.games.ayla.changes import (
    Change,
    SetFirst,
    SetFlag,
    SetHolder,
    SetHome,
    SetHung,
    SetRealm,
    SetStands,
    SetUnrest,
    is_sound,
)
from referee.games.ayla.correction_form import correction_form
from referee.games.ayla.settings import RANKS
from referee.games.ayla.stands import described
from referee.games.ayla.world import AylaWorld, Hung


class Correct(Errand[AylaWorld], saved_as="ayla.Correct"):
    title: ClassVar[str] = "Correct"
    icon: ClassVar[Icon] = "pencil"

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        return {"change": Decision(GM, "correction", Change)}

    def check(self, world: AylaWorld, key: str, answer: Change) -> None:
        if not is_sound(world, answer):
            raise Refusal("That correction names something that isn't in this game, or a value out of range.")

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> list[Step[AylaWorld]]:
        change: Change = answers["change"]
        place = _place_of(change)
        text = _change_place(world, place, change) if place else _change_realm(world, change)
        say(f"Correction: {text}.", event=Corrected(), places=[place] if place else [])
        return []

    def form(self, world: AylaWorld, key: str, draft: Draft) -> Form:
        return correction_form(world, draft)


def _place_of(change: Change) -> str:
    if isinstance(change, SetHung):
        return border_id(change.force.origin, change.force.target)
    return change.place if isinstance(change, SetStands | SetHolder | SetFlag) else ""


def _state_of(world: AylaWorld, place: str) -> str:
    force, stands = world.force_at(place), world.stands_at(place)
    if force is None:
        return "empty"
    heading = f", bound for {world.called(force.target)}" if isinstance(force, Hung) else ""
    return f"{world.name(force.holder)} with {described(stands)}{heading}"


def _change_place(world: AylaWorld, place: str, change: Change) -> str:
    was, stands_were = _state_of(world, place), world.stands_at(place)
    match change:
        case SetStands(set="attackers"):
            battle = world.battles[place]
            was, now = described(battle.stands), described(change.stands)
            battle.set_attackers(change.stands)
            return f"the attackers {world.at(place)} were {was}, and are now {now}"
        case SetFlag(set="road"):
            world.roads = [road for road in world.roads if road != place] + [place] * change.on
            return f"{world.called(place)} now has {'a' if change.on else 'no'} road"
        case SetFlag():
            world.moved[place] = list(world.stands_at(place)) if change.on else []
            return f"the stands {world.at(place)} have {'' if change.on else 'not yet '}moved"
        case SetStands():
            world.replace(place, change.stands)
        case SetHung():
            world.hung[place] = change.force
            world.replace(place, change.force.stands)
        case SetHolder():
            province = world.provinces[place]
            province.outlaws, province.sponsors = change.holder == OUTLAWS, []
            if province.outlaws:
                province.stands = province.stands or world.settings.force(world.settings.band)
            else:
                province.owner = change.holder
            if change.holder in world.realms:
                world.realms[change.holder].out = False
    if place in world.battles:
        world.battles[place].set_defenders(stands_were, world.stands_at(place))
    return f"{world.called(place)} was {was}, and is now {_state_of(world, place)}"


def _change_realm(world: AylaWorld, change: Change) -> str:
    if isinstance(change, SetUnrest):
        was, world.unrest = world.unrest, change.level
        return f"unrest was {was}, and is now {change.level}"
    assert isinstance(change, SetRealm | SetHome | SetFirst)
    realm, name = world.realms[change.seat], world.name(change.seat)
    if isinstance(change, SetFirst):
        world.first = change.seat
        return f"the lead is with {name}, and passes on from there next turn"
    if isinstance(change, SetHome):
        home, realm.home = realm.home, change.kingdom
        return f"{name}'s home was {world.kingdom_name(home)}, and is now {world.kingdom_name(realm.home)}"
    if change.set == "gold":
        # An empty treasury isn't refused, since that would tell the room what it holds.
        realm.gold = max(realm.gold + change.value, 0)
        return f"{abs(change.value)} gold goes {'into' if change.value >= 0 else 'out of'} {name}'s treasury"
    if change.set == "ito":
        realm.ito = bool(change.value)
        return f"{name} {'now has' if realm.ito else 'no longer has'} Ito's bonus"
    if change.set == "rank":
        was, realm.rank = realm.rank, change.value
        return f"{name} was {RANKS[was]}, and is now {RANKS[realm.rank]}"
    was, realm.victories = realm.victories, change.value
    return f"{name}'s victories were {was}, and are now {realm.victories}"
