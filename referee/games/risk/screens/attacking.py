"""The battle screen: from, to, roll. Raids, long shots and fights at sea start from the same taps."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from referee.engine.blocks import Block, Button, Choices, Group, Row, Text
from referee.engine.forms import Form
from referee.engine.scene import Arrow, border_id
from referee.engine.words import percent, sentence
from referee.games.risk.rules.actions import Done
from referee.games.risk.rules.armies import describe, one_of_each, piece_name
from referee.games.risk.rules.aspects.cannon import Bombard, hit_chance, loaded_guns, long_targets
from referee.games.risk.rules.aspects.cavalry import regroupings
from referee.games.risk.rules.aspects.lanes import LaneAttack
from referee.games.risk.rules.aspects.raids import Raid, able_to_raid
from referee.games.risk.rules.aspects.ships import Hunt, quarry_of
from referee.games.risk.rules.attacks import Attack
from referee.games.risk.rules.combat import Ranks
from referee.games.risk.rules.fortification import LandMove
from referee.games.risk.rules.odds import catch_chance
from referee.games.risk.rules.pieces import INFANTRYMAN, Force, Party, party_of
from referee.games.risk.rules.routes import coasts_of
from referee.games.risk.rules.sides import bonuses_of, fighting, sides_of, usual_stay
from referee.games.risk.rules.turn import BattleAction, Battles
from referee.games.risk.screens.battle import forecast, line_up
from referee.games.risk.screens.fortifying import RouteDraft, moving_form, reachable
from referee.games.risk.screens.inputs import (
    PaceDraft,
    afresh,
    force_row,
    pace_actions,
    pace_options,
    pick_party,
    pick_piece,
    regroup_choices,
)
from referee.games.risk.screens.warnings import advance_warnings, desertion_warnings
from referee.games.risk.world import ATTACKER, DEFENDER, Land, Pace, Raiders, RiskWorld, Ship
from referee.kit.inputs import pick_one, pick_place
from referee.kit.page import Page, button

Fight = Attack | LaneAttack | Hunt
Strike = Attack | LaneAttack | Raid | Bombard


class AttackDraft(RouteDraft, PaceDraft):
    at_sea: str = Field(default="", alias="at sea")
    way: str = ""
    stay: int | None = None


AttackPage = Page[BattleAction, AttackDraft]


def usual_raid(world: RiskWorld, force: Force, origin: str, target: str) -> Raid | None:
    """All the cavalry that can go. The general goes only if he is the only horseman."""
    able = able_to_raid(world, force)
    going = [piece for piece in able if piece.kind == "cavalry"] or able
    if len(going) >= force.figures > 1 and not isinstance(force, Raiders):
        going = going[:-1]
    return Raid(origin=origin, target=target, party=party_of(0, going)) if going else None


def ways_to_strike(world: RiskWorld, origin: str, force: Force) -> dict[str, dict[str, Strike]]:
    """Each place that a force might strike at, and how, whether or not a rule forbids it."""
    seat, afloat = force.owner, isinstance(force, Ship)
    ways: dict[str, dict[str, Strike]] = {}
    for target in coasts_of(world, origin) if afloat else [origin, *world.board.neighbours[origin]]:
        if world.friendly(seat, target):
            continue
        land, lane = world.lands[target], border_id(origin, target)
        ways[target] = {}
        if world.navy(seat, lane) and world.navy(enemy := land.enemy_of(seat).owner, lane):
            ways[target]["Fight the navy"] = LaneAttack(lane=lane, enemy=enemy)
        ways[target]["Attack"] = Attack(origin=origin, target=target)
        over_a_border = not afloat and target != origin and land.owner not in ("", seat)
        if over_a_border and (raid := usual_raid(world, force, origin, target)):
            ways[target]["Raid"] = raid
    if isinstance(force, Land) and loaded_guns(force):
        for target in long_targets(world, origin):
            ways.setdefault(target, {})["Long shot"] = Bombard(origin=origin, target=target)
    return ways


def _legal(world: RiskWorld, ways: dict[str, Strike]) -> dict[str, Strike]:
    return {name: action for name, action in ways.items() if not action.refusal(world)}


def _might_act(world: RiskWorld, place: str, force: Force) -> bool:
    """Even if a rule stops it just now."""
    if isinstance(force, Ship):
        return True
    enough = force.pieces or force.infantry > 1 or world.lands[place].raiders
    return bool(enough and (ways_to_strike(world, place, force) or regroupings(world, place)))


def _sea_fights(world: RiskWorld) -> dict[str, tuple[str, Fight]]:
    """Each enemy navy or ship that could be attacked, with where it is."""
    seat = world.now.seat
    fights: dict[str, tuple[str, Fight]] = {}
    for lane, navies in world.navies.items():
        for navy in navies if world.navy(seat, lane) else ():
            if navy.owner != seat:
                label = f"{world.name(navy.owner)}'s navy on {world.called(lane)}"
                fights[label] = lane, LaneAttack(lane=lane, enemy=navy.owner)
    for ship in quarry_of(world, world.ships.get(seat)):
        fights[f"{world.name(ship.owner)}'s {ship.kind}"] = ship.ocean, Hunt(enemy=ship.owner)
    return fights


@Battles.add_form
def battle_form(step: Battles, world: RiskWorld, page: AttackPage) -> Form:
    draft, at_sea = page.draft, _sea_fights(world)
    back = button("Back", afresh(page, origin=""))
    if draft.at_sea in at_sea:
        place, fight = at_sea[draft.at_sea]
        form = _fight_form(world, page, fight, f"Attack {draft.at_sea}?")
        return replace(form, actions=[back, *form.actions], chosen=[place])
    origins = {
        p: force for p, force in world.forces_of(world.now.seat).items() if _might_act(world, p, force)
    }
    places = pick_place(world.board, origins, lambda place: afresh(page, origin=place))
    done = page.submit("End attacks", Done(), icon="tick", key="End attacks")
    done.tone = "plain" if origins else "primary"
    # Not at the foot, where it would take the place of “To battle” or “Roll”, and “End turn” would take its.
    ending = Choices("", [done], 1)
    enemies = [button(sentence(label), afresh(page, at_sea=label), icon="navy") for label in at_sea]
    sea = [Choices("Attack at sea", enemies, 1)] if enemies else []
    origin = step.at if draft.origin is None else draft.origin
    if origin not in origins:
        prompt = "Tap where to attack from." if origins else "You have nothing to attack with."
        if origins and world.now.raided and world.settings.raid_bars_all_attacks:
            prompt = "Raid again, or end your attacks."
        return Form(prompt, [ending, *sea], [], "V3 V9", places)

    force, target = origins[origin], draft.target
    raiding, ways = isinstance(force, Raiders), ways_to_strike(world, origin, force)
    homeward = reachable(world, origin, force) if raiding else []
    targets = pick_place(world.board, [*homeward, *ways], lambda to: afresh(page, origin=origin, target=to))
    for place, strikes in ways.items():
        legal = _legal(world, strikes)
        likeliest = list(strikes.values())[-1 if raiding else 0]
        targets[place].detail = " or ".join(legal).capitalize()
        targets[place].refusal = None if legal else likeliest.refusal(world)
    if target not in targets or targets[target].refusal:
        blocks = [force_row(world, origin, force), *regroup_choices(world, origin, page)]
        if inside := targets.get(origin):
            label = "Attack the garrison" if raiding else "Fight the raiders"
            blocks.append(Choices("Here", [replace(inside, label=label, detail="", icon="swords")], 1))
        blocks += sea if isinstance(force, Ship) else []
        prompt = "Tap where to go deeper or withdraw." if raiding else "Tap what to attack."
        return Form(prompt, [*blocks, ending], [back], "V9 13 36", targets or places, [origin])

    def withdraw(label: str, party: Party) -> Button:
        return page.submit_if_legal(label, LandMove(origin=origin, target=target, party=party))

    if target in homeward:
        form = moving_form(world, draft, force, origin, withdraw)
    else:
        form = _strike_form(world, page, force, _legal(world, ways[target]))
    form.arrows = [Arrow(origin, target, force.owner)] if origin != target else []
    return replace(form, actions=[back, *form.actions], places=targets, chosen=[origin, target])


def _strike_form(world: RiskWorld, page: AttackPage, force: Force, ways: dict[str, Strike]) -> Form:
    way = page.draft.way if page.draft.way in ways else next(iter(ways))
    target, called = page.draft.target, world.called(page.draft.target)
    match strike := ways[way]:
        case Attack():
            form = _attack_form(world, page, force, strike)
        case Raid():
            form = _raid_form(world, page, force, strike)
        case LaneAttack():
            form = _fight_form(world, page, strike, f"The navy must be beaten before you attack {called}.")
        case Bombard():
            blocks: list[Block] = [
                force_row(world, target, world.lands[target]),
                Row(
                    "Chance of a hit",
                    percent(hit_chance(world)),
                    "The gun risks nothing",
                    "cannon",
                    rule="V40",
                ),
                Text("A gun that fires over can't join another attack this turn.", "muted", rule="V41"),
            ]
            fire = page.submit("Fire", strike, icon="cannon", tone="primary")
            form = Form(f"Fire on {called}?", blocks, [fire], "36 V40")
    if len(ways) > 1:
        form.blocks.insert(0, pick_one("", list(ways), way, page.sets("way"), len(ways)))
    return form


def _attack_form(world: RiskWorld, page: AttackPage, force: Force, usual: Attack) -> Form:
    attack = usual.model_copy(update={"stay": page.draft.stay})
    if not force.has_ready(attack.stay) or attack.refusal(world):
        attack = usual
    battle, called = attack.battle(world), world.called(attack.target)
    choices, warnings = list[Block](), advance_warnings(world, battle)
    stay = usual_stay(force) if attack.stay is None else attack.stay
    if battle.kind == "land" and stay is None:
        text = f"If your general wins or dies, {world.called(attack.origin)} is left empty."
        warnings.insert(0, Text(text, "warning", "60"))
    elif battle.kind == "land" and stay is not None:
        choices = _who_stays(force, stay, page)
    enemy = battle.posts[DEFENDER]
    if not enemy.owner:
        march = page.submit("March in", attack, icon="flag", tone="primary")
        return Form(f"{called} is empty.", [*choices, *warnings], [march], "43 V49")
    in_a_raid = battle.kind == "inside" or enemy.role == "raiders"
    whom = f"{world.name(enemy.owner)}'s {enemy.role} in " if in_a_raid else ""
    return _fight_form(world, page, attack, f"Attack {whom}{called}?", warnings, choices)


def _who_stays(force: Force, stay: int, page: AttackPage) -> list[Block]:
    kinds = one_of_each(Ranks(force).as_force())
    choices = pick_piece("Stays behind", kinds, page.sets("stay"))
    staying = "infantry" if stay == INFANTRYMAN else piece_name(force.piece(stay))
    choices.buttons[list(kinds).index(staying)].selected = True
    return [choices] if len(kinds) > 1 else []


def _fight_form(
    world: RiskWorld,
    page: AttackPage,
    fight: Fight,
    prompt: str,
    warnings: Sequence[Block] = (),
    choices: Sequence[Block] = (),
) -> Form:
    battle, draft = fight.battle(world), page.draft
    sides = sides_of(world, battle)
    assert sides
    blocks = line_up(world, battle, sides)
    if battle.kind == "chase":
        hunter, quarry = bonuses_of(world, sides)
        chance = percent(catch_chance((hunter, quarry)))
        how = "The higher die wins: it escapes, or sinks with all hands"
        blocks.append(Row("Chance of sinking it", chance, how, "warship", rule="90 V82"))
        chase = page.submit_if_legal("Give chase", fight, icon="dice", tone="primary")
        return Form(prompt, blocks, [chase], "90 V84")
    strength = fighting(battle, sides[ATTACKER])
    stop_at = draft.stop_point(world.orders_of(world.now.seat), strength)

    def offer(pace: Pace, label: str) -> Button:
        return page.submit_if_legal(label, fight.model_copy(update={"pace": pace, "stop_at": stop_at}))

    more = [*choices, *pace_options(world, offer, strength, stop_at)]
    untouched = draft.stay is None and draft.stop_at is None
    blocks += [forecast(world, battle, sides), *warnings, Group("More ways to fight", more, folded=untouched)]
    return Form(prompt, blocks, pace_actions(offer, stop_at, "Roll"), "V9 V37")


def _raid_form(world: RiskWorld, page: AttackPage, force: Force, usual: Raid) -> Form:
    able, land = Force(pieces=able_to_raid(world, force)), world.lands[usual.target]
    party, rows = pick_party(able, page.draft, "raid", usual.party)
    blocks = [force_row(world, usual.target, land), *rows]
    if not (land.raiders and land.raiders.established):
        where = "anywhere" if world.settings.raid_bars_all_attacks else "there"
        blocks.append(Text(f"After a raid you can't attack {where} this turn.", "warning", rule="16 V16"))
    blocks += desertion_warnings(world, usual.origin, party)
    raid = Raid(origin=usual.origin, target=usual.target, party=party)
    detail = describe(able.part(party)) if party else ""
    go = page.submit_if_legal("Ride in", raid, detail=detail, icon="cavalry", tone="primary")
    return Form(f"Raid {world.called(usual.target)}, so that it pays nothing?", blocks, [go], "13 14 16")
