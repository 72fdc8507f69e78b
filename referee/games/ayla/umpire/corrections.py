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
from referee.engine.words import counted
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
from referee.games.ayla.rules.stands import described, less
from referee.games.ayla.settings import RANKS
from referee.games.ayla.world import AylaWorld, Hung


class Correct(Errand[AylaWorld], saved_as="ayla.Correct"):
    """Each line gives all that its subject now holds, since the log keeps only the last of a run."""

    title: ClassVar[str] = "Correct"
    icon: ClassVar[Icon] = "pencil"
    corrects: ClassVar[bool] = True

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        return {"change": Decision(GM, "correction", Change)}

    def check(self, world: AylaWorld, key: str, answer: Change) -> None:
        if not is_sound(world, answer):
            raise Refusal("That correction names something that isn't in this game, or a value out of range.")

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> list[Step[AylaWorld]]:
        change: Change = answers["change"]
        match change:
            case SetUnrest():
                world.unrest = change.level
                say(f"Correction: unrest is now {change.level}.", event=Corrected(subject="world/unrest"))
            case SetFirst():
                world.first = change.seat
                text = f"the lead is with {world.name(change.seat)}, and passes on from there next turn"
                say(f"Correction: {text}.", event=Corrected(subject="world/lead"), seats=[change.seat])
            case SetRealm(set="gold"):
                _change_gold(world, change.seat, change.value, say)
            case SetRealm() | SetHome():
                _change_realm(world, change, say)
            case _:
                _change_place(world, change, say)
        return []

    def form(self, world: AylaWorld, key: str, draft: Draft) -> Form:
        return correction_form(world, draft)


def _change_place(world: AylaWorld, change: SetStands | SetHolder | SetHung | SetFlag, say: Say) -> None:
    place = (
        border_id(change.force.origin, change.force.target) if isinstance(change, SetHung) else change.place
    )
    held_by, stood = world.holder(place), world.stands_at(place)
    match change:
        case SetStands(set="attackers"):
            world.battles[place].set_attackers(change.stands)
        case SetFlag(set="road"):
            world.roads = [road for road in world.roads if road != place]
            if change.on:
                world.roads.append(place)
        case SetFlag():
            world.moved[place] = list(stood) if change.on else []
        case SetStands():
            world.replace(place, change.stands)
        case SetHung():
            world.hung[place] = change.force
            world.replace(place, change.force.stands)
        case SetHolder():
            _change_holder(world, place, change.holder)
    concerned = [held_by, world.holder(place)]
    if battle := world.battles.get(place):
        battle.set_defenders(stood, world.stands_at(place))
        concerned.append(battle.attacker)
    seats = [owner for owner in dict.fromkeys(concerned) if owner in world.realms]
    say(
        f"Correction: {_state_of(world, place)}.", event=Corrected(subject=place), seats=seats, places=[place]
    )


def _change_holder(world: AylaWorld, place: str, holder: str) -> None:
    province = world.provinces[place]
    province.outlaws, province.sponsors = holder == OUTLAWS, []
    if province.outlaws:
        province.stands = province.stands or world.settings.force(world.settings.band)
    else:
        province.owner = holder
    if holder != world.mover:
        world.moved.pop(place, None)
    if holder in world.realms:
        world.realms[holder].out = False


def _state_of(world: AylaWorld, place: str) -> str:
    force, stands = world.force_at(place), world.stands_at(place)
    side, troops = world.side(world.holder(place)), described(stands) if stands else "no stands"
    if place in world.provinces:
        text = f"{world.called(place)} is now held by {side}, with {troops}"
    else:
        text = f"{world.called(place)} now has {'a' if place in world.roads else 'no'} road, and "
        if isinstance(force, Hung):
            text += f"{side} is hung there with {troops}, bound for {world.called(force.target)}"
        else:
            text += "nobody is hung there"
    if moved := less(stands, less(stands, world.moved.get(place, []))):
        text += f"; already moved: {'all' if moved == stands else described(moved)}"
    if battle := world.battles.get(place):
        text += f"; the attackers are {described(battle.stands) if battle.stands else 'gone'}"
    return text


def _change_realm(world: AylaWorld, change: SetRealm | SetHome, say: Say) -> None:
    realm = world.realms[change.seat]
    if isinstance(change, SetHome):
        realm.home = change.kingdom
    elif change.set == "ito":
        realm.ito = bool(change.value)
    elif change.set == "rank":
        realm.rank = change.value
    else:
        realm.victories = change.value
    title = f"{RANKS[realm.rank]} of {world.kingdom_name(realm.home)}"
    won, bonus = counted(realm.victories, "victory", "victories"), "Ito's bonus" if realm.ito else "no bonus"
    say(
        f"Correction: {world.name(change.seat)} is now {title}, with {won} and {bonus}.",
        event=Corrected(subject=f"realm/{change.seat}"),
        seats=[change.seat],
    )


def _change_gold(world: AylaWorld, seat: str, added: int, say: Say) -> None:
    realm, name, event = world.realms[seat], world.name(seat), Corrected(subject=f"gold/{seat}")
    # Taking too much isn't refused, since that would tell the room what the treasury holds.
    realm.gold = max(realm.gold + added, 0)
    if world.settings.secrets:
        say(f"Correction: the GM changes {name}'s treasury.", event=event, seats=[seat], rule="Y23")
    text = f"Correction: {name}'s treasury now holds {realm.gold} gold."
    say(text, to=world.private(seat), until_end=True, event=event, seats=[seat])
