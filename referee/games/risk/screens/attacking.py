"""The battle screen: from, to, roll. Raids, long shots and fights at sea start from the same taps."""

from referee.engine.blocks import Block, Button, Choices, Draft, Group, Row, Text
from referee.engine.forms import Form
from referee.engine.scene import Arrow, border_id
from referee.engine.words import percent, sentence
from referee.games.risk.odds import catch_chance
from referee.games.risk.rules.actions import Action, Done
from referee.games.risk.rules.armies import alike, describe, piece_icon
from referee.games.risk.rules.aspects.raids import Raid, able_to_raid
from referee.games.risk.rules.aspects.ships import Hunt, quarry_of
from referee.games.risk.rules.attacks import (
    Attack,
    Bombard,
    LaneAttack,
    hit_chance,
    loaded_guns,
    long_targets,
)
from referee.games.risk.rules.pieces import INFANTRYMAN, Force, party_of
from referee.games.risk.rules.routes import coasts_of
from referee.games.risk.rules.sides import can_stay, fighting, forecast, line_up, sides_of, usual_stay
from referee.games.risk.screens.fortifying import moving_form, reachable
from referee.games.risk.screens.inputs import party_rows, picked_party
from referee.games.risk.screens.paces import pace_actions, pace_options, stop_point
from referee.games.risk.screens.places import chosen_place, force_row, fresh, regroup_choices
from referee.games.risk.screens.warnings import advance_warnings, desertion_warnings
from referee.games.risk.world import ATTACKER, DEFENDER, Pace, Raiders, RiskWorld, Ship

Fight = Attack | LaneAttack | Hunt


def usual_raid(world: RiskWorld, force: Force, origin: str, target: str) -> Raid | None:
    """All the cavalry that can go. The general goes only if he is the only horseman."""
    able = able_to_raid(world, force)
    going = [piece for piece in able if piece.kind == "cavalry"] or able
    if len(going) >= force.figures > 1 and not isinstance(force, Raiders):
        going = going[:-1]
    return Raid(origin=origin, target=target, party=party_of(0, going)) if going else None


def ways_to_strike(world: RiskWorld, origin: str) -> dict[str, dict[str, Action]]:
    """Each place that the force in `origin` might strike at, and how, whether or not a rule forbids it."""
    seat = world.now.seat
    force = world.force_in(seat, origin)
    assert force
    afloat = isinstance(force, Ship)
    ways: dict[str, dict[str, Action]] = {}
    near = coasts_of(world, origin) if afloat else [origin, *world.board.neighbours[origin]]
    for target in near:
        land = world.lands[target]
        if world.friendly(seat, target):
            continue
        ways[target] = {"Attack": Attack(origin=origin, target=target)}
        if afloat or target == origin:
            continue
        lane = border_id(origin, target)
        enemy = land.raiders.owner if land.raiders and land.owner == seat else land.owner
        if world.navy(seat, lane) and world.navy(enemy, lane):
            ways[target] = {"Fight the navy": LaneAttack(lane=lane, enemy=enemy)} | ways[target]
        if land.owner not in ("", seat) and (raid := usual_raid(world, force, origin, target)):
            ways[target]["Raid"] = raid
    if not afloat and force is world.lands[origin] and loaded_guns(force):
        for target in long_targets(world, origin):
            ways.setdefault(target, {})["Long shot"] = Bombard(origin=origin, target=target)
    return ways


def _legal(world: RiskWorld, ways: dict[str, Action]) -> dict[str, Action]:
    return {name: action for name, action in ways.items() if not action.refusal(world)}


def _origins(world: RiskWorld) -> list[str]:
    """Every place with pieces that could do something, even if a rule stops them just now."""
    seat = world.now.seat
    return [
        place
        for place, force in world.forces()
        if force.owner == seat
        and (force.pieces or force.infantry > 1 or isinstance(force, Ship) or world.lands[place].raiders)
        and (isinstance(force, Ship) or ways_to_strike(world, place) or regroup_choices(world, place))
    ]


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
        label = f"{world.name(ship.owner)}'s {'warship' if ship.armed else 'transport'}"
        fights[label] = ship.ocean, Hunt(enemy=ship.owner)
    return fights


def battle_form(world: RiskWorld, draft: Draft) -> Form:
    origins, at_sea = _origins(world), _sea_fights(world)
    back = Button("Back", fresh(draft, origin=""))
    if enemy := chosen_place(draft, "at sea", at_sea):
        place, fight = at_sea[enemy]
        form = _fight_form(world, draft, fight, f"Attack {enemy}?")
        form.actions.insert(0, back)
        form.chosen = [place]
        return form
    places = {place: Button(world.called(place), fresh(draft, origin=place)) for place in origins}
    done = Button("End attacks", answer=Done(), icon="tick", key="End attacks")
    # Not at the foot, where it would take the place of “To battle” or “Roll”, and “End turn” would take its.
    ending = Choices("", [done], 1)
    sea: list[Block] = []
    if at_sea:
        buttons = [Button(sentence(label), fresh(draft) | {"at sea": label}, icon="navy") for label in at_sea]
        sea.append(Choices("Attack at sea", buttons, 1))
    if not (origin := chosen_place(draft, "origin", origins)):
        barred = bool(world.now.raided) and world.settings.raid_bars_all_attacks
        prompt = "Raid again, or end your attacks." if barred else "Tap where to attack from."
        done.tone = "plain" if origins else "primary"
        return Form(
            prompt if origins else "You have nothing to attack with.", [ending, *sea], [], "V3 V9", places
        )

    force = world.force_in(world.now.seat, origin)
    assert force
    ways = ways_to_strike(world, origin)
    homeward = reachable(world, origin, force) if isinstance(force, Raiders) else []
    targets = {
        place: Button(world.called(place), fresh(draft, origin=origin, target=place)) for place in homeward
    }
    for place, actions in ways.items():
        legal = _legal(world, actions)
        refusal = None if legal else list(actions.values())[-isinstance(force, Raiders)].refusal(world)
        edit = fresh(draft, origin=origin, target=place)
        targets[place] = Button(
            world.called(place), edit, detail=" or ".join(legal).capitalize(), refusal=refusal
        )
    target = chosen_place(draft, "target", [place for place, button in targets.items() if not button.refusal])
    if not target:
        blocks = [force_row(world, origin, force), *regroup_choices(world, origin)]
        if origin in targets:
            inside = targets[origin]
            label = "Attack the garrison" if isinstance(force, Raiders) else "Fight the raiders"
            blocks.append(
                Choices("Here", [Button(label, inside.edit, icon="swords", refusal=inside.refusal)], 1)
            )
        blocks += sea if isinstance(force, Ship) else []
        prompt = (
            "Tap where to go deeper or withdraw." if isinstance(force, Raiders) else "Tap what to attack."
        )
        return Form(prompt, [*blocks, ending], [back], "V9 13 36", targets or places, [origin])
    if target in homeward:
        form = moving_form(world, draft, origin, target)
    else:
        form = _strike_form(world, draft, force, origin, target, _legal(world, ways[target]))
    form.actions.insert(0, back)
    form.places, form.chosen = targets, [origin, target]
    if origin != target:
        form.arrows = [Arrow(origin, target, world.now.seat)]
    return form


def _strike_form(
    world: RiskWorld, draft: Draft, force: Force, origin: str, target: str, ways: dict[str, Action]
) -> Form:
    name = chosen_place(draft, "way", ways) or next(iter(ways))
    action, called = ways[name], world.called(target)
    if isinstance(action, Raid):
        form = _raid_form(world, draft, force, action)
    elif isinstance(action, Bombard):
        land = world.lands[target]
        chance = Row(
            "Chance of a hit", percent(hit_chance(world)), "The gun risks nothing", "cannon", rule="V40"
        )
        note = Text("A gun that fires over can't join another attack this turn.", "muted", rule="V41")
        fire = action.button(world, "Fire", icon="cannon", tone="primary")
        form = Form(f"Fire on {called}?", [force_row(world, target, land), chance, note], [fire], "36 V40")
    elif isinstance(action, LaneAttack):
        form = _fight_form(world, draft, action, f"The navy must be beaten before you attack {called}.")
    else:
        assert isinstance(action, Attack)
        stay = draft.get("stay")
        if isinstance(stay, int) and can_stay(force, stay):
            action.stay = stay
            action.stay = None if action.refusal(world) else stay
        options = [*_stay_choices(world, force, action), *advance_warnings(world, action.battle(world))]
        if world.lands[target].owner:
            enemy = action.battle(world).posts[DEFENDER]
            whom = (
                f"{world.name(enemy.owner)}'s {enemy.role} in "
                if origin == target or enemy.role == "raiders"
                else ""
            )
            form = _fight_form(world, draft, action, f"Attack {whom}{called}?", options)
        else:
            march = action.button(world, "March in", icon="flag", tone="primary")
            form = Form(f"{called} is empty.", options, [march], "43 V49")
    if len(ways) > 1:
        form.blocks.insert(
            0, Choices("", [Button(way, {"way": way}, selected=way == name) for way in ways], len(ways))
        )
    return form


def _stay_choices(world: RiskWorld, force: Force, attack: Attack) -> list[Block]:
    if attack.battle(world).kind != "land":
        return []
    stay = usual_stay(force) if attack.stay is None else attack.stay
    if stay is None:
        return [
            Text(
                f"If your general wins or dies, {world.called(attack.origin)} is left empty.", "warning", "60"
            )
        ]
    buttons = [Button("Infantry", {"stay": INFANTRYMAN}, icon="infantry", selected=stay == INFANTRYMAN)]
    buttons = buttons if force.infantry else []
    for name, group in alike(force.ready).items():
        selected = any(piece.id == stay for piece in group)
        buttons.append(
            Button(sentence(name), {"stay": group[0].id}, icon=piece_icon(group[0]), selected=selected)
        )
    return [Choices("Stays behind", buttons)] if len(buttons) > 1 else []


def _fight_form(
    world: RiskWorld, draft: Draft, fight: Fight, prompt: str, options: list[Block] | None = None
) -> Form:
    battle = fight.battle(world)
    sides = sides_of(world, battle)
    assert sides
    blocks = line_up(world, battle, sides)
    if battle.kind == "chase":
        hunter, quarry = (world.settings.general_bonus * ranks.led for ranks in sides)
        how = "The higher die wins: it escapes, or sinks with all hands"
        blocks.append(
            Row(
                "Chance of sinking it", percent(catch_chance((hunter, quarry))), how, "warship", rule="90 V82"
            )
        )
        return Form(
            prompt, blocks, [fight.button(world, "Give chase", icon="dice", tone="primary")], "90 V84"
        )
    strength = fighting(battle, sides[ATTACKER])
    stop_at = stop_point(world, world.now.seat, strength, draft)

    def offer(pace: Pace, label: str) -> Button:
        return fight.model_copy(update={"pace": pace, "stop_at": stop_at}).button(world, label)

    options = options or []
    blocks += [forecast(world, battle, sides), *(block for block in options if isinstance(block, Text))]
    more = [
        *(block for block in options if not isinstance(block, Text)),
        *pace_options(world, offer, strength, stop_at),
    ]
    blocks.append(Group("More ways to fight", more, folded="stay" not in draft and "stop at" not in draft))
    return Form(prompt, blocks, pace_actions(offer, stop_at, "Roll"), "V9 V37")


def _raid_form(world: RiskWorld, draft: Draft, force: Force, usual: Raid) -> Form:
    able, land = Force(pieces=able_to_raid(world, force)), world.lands[usual.target]
    raid = Raid(
        origin=usual.origin, target=usual.target, party=picked_party(able, draft, "raid", usual.party)
    )
    blocks = [force_row(world, usual.target, land), *party_rows(able, raid.party, "raid")]
    if not (land.raiders and land.raiders.established):
        where = "anywhere" if world.settings.raid_bars_all_attacks else "there"
        blocks.append(Text(f"After a raid you can't attack {where} this turn.", "warning", rule="16 V16"))
    blocks += desertion_warnings(world, raid.origin, raid.party)
    detail = describe(able.part(raid.party)) if raid.party else ""
    go = raid.button(world, "Ride in", detail=detail, icon="cavalry", tone="primary")
    return Form(f"Raid {world.called(usual.target)}, so that it pays nothing?", blocks, [go], "13 14 16")
