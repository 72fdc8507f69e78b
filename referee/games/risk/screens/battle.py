"""What is shown of a battle, and the choices made between its exchanges and after it."""

from dataclasses import replace
from math import ceil

from referee.engine.blocks import Block, Button, Choices, Dice, Draft, Forecast, Group, Row, Text
from referee.engine.dice import D6, Throw
from referee.engine.forms import Form
from referee.engine.odds import Odds
from referee.engine.scene import Arrow, Scene
from referee.engine.words import counted, listed, sentence
from referee.games.risk.rules.armies import describe, piece_name
from referee.games.risk.rules.aspects.cavalry import (
    CallRiders,
    Distant,
    Rider,
    Summons,
    all_who_can,
    horse_elsewhere,
    legs,
    on_call,
)
from referee.games.risk.rules.aspects.generals import Command, GeneralsChoice
from referee.games.risk.rules.aspects.headquarters import Carrier, Report
from referee.games.risk.rules.aspects.raids import Fallback, Retreat
from referee.games.risk.rules.aspects.ships import Encounter
from referee.games.risk.rules.battle import Press, PressOn
from referee.games.risk.rules.casualties import Casualties, Hit
from referee.games.risk.rules.commentary import army, last_losses, title
from referee.games.risk.rules.ending import Advance, retreats
from referee.games.risk.rules.odds import battle_odds, gunnery_odds
from referee.games.risk.rules.pieces import Party, party_of_strength
from referee.games.risk.rules.routes import full_range
from referee.games.risk.rules.sides import (
    BattleStep,
    Sides,
    dice_of,
    fighting,
    garrison_of,
    in_the_cold,
    terms_of,
)
from referee.games.risk.rules.table_battle import TableBattle
from referee.games.risk.screens.inputs import (
    PaceDraft,
    Tallies,
    pace_actions,
    pace_options,
    pick_party,
    pick_piece,
)
from referee.games.risk.screens.scene import scene_of
from referee.games.risk.screens.warnings import cold_warnings
from referee.games.risk.world import ATTACKER, DEFENDER, Battle, Pace, RiskWorld
from referee.kit.page import Page


def line_up(world: RiskWorld, battle: Battle, sides: Sides) -> list[Block]:
    """Who fights, and with what dice."""
    ground = terms_of(world, battle)
    rule = {"gunnery": "96", "chase": "90", "lane": "V75"}.get(battle.kind, "V37")
    blocks: list[Block] = []
    for side, (ranks, dice) in enumerate(zip(sides, dice_of(ground, sides), strict=False)):
        owner, rolls = ranks.force.owner, counted(dice, "die", "dice")
        base = min(ground.base_dice[side], ranks.strength)
        parts = {"its strength": base, "its cannon": dice - base}
        why = f"{rolls}: {listed(f'{n} for {cause}' for cause, n in parts.items() if n)}."
        if ranks.led:
            rolls += f" +{world.settings.general_bonus}"
            why += " The general adds to the best of them, or rerolls one."
        label, icon = f"{world.name(owner)}: {fighting(battle, ranks)}", "shield" if side else "swords"
        blocks.append(Row(label, rolls, army(battle, ranks), icon, owner, rule=rule, why=why))
    if in_the_cold(world, battle):
        most = counted(ground.base_dice[ATTACKER], "base die", "base dice")
        text = f"Arctic: {most} at most, and each lost pair costs the attacker {ground.attacker_loss}."
        blocks.append(Text(text, "warning", rule="49 50"))
    return blocks


def forecast(world: RiskWorld, battle: Battle, sides: Sides) -> Forecast:
    ground, bonus = terms_of(world, battle), world.settings.general_bonus
    attacker, defender = (post.owner for post in battle.posts)
    if battle.kind == "gunnery":
        return Forecast(attacker, defender, lambda: gunnery_odds(sides, bonus))
    garrison = garrison_of(world, battle)
    unaided = " Riders are not counted." if any(horse_elsewhere(world, post) for post in battle.posts) else ""

    def work_out() -> Odds:
        odds = battle_odds(sides, ground, bonus, garrison)
        return replace(odds, policy=odds.policy + unaided)

    return Forecast(attacker, defender, work_out)


@BattleStep.add_public
def battle_in_hand(step: BattleStep, world: RiskWorld) -> list[Block]:
    if not BattleStep.applies(step, world):
        return []
    battle, sides = step.in_hand(world)
    blocks: list[Block] = [Text(title(world, battle), "heading"), *line_up(world, battle, sides)]
    throws = [
        Throw(owner=post.owner, label=world.name(post.owner), die=D6, faces=sorted(faces, reverse=True))
        for post, faces in zip(battle.posts, battle.faces, strict=False)
    ]
    return [*blocks, Dice(throws)] if throws else blocks


@TableBattle.add_scene
def table_battle_scene(step: TableBattle, world: RiskWorld) -> Scene:
    return scene_of(world)


def _rider_key(distant: Distant) -> str:
    """Under it, a draft keeps where a rider who has been named would halt."""
    return f"rider {distant.piece.id}"


def _pick_riders(
    world: RiskWorld, owner: str, able: list[Distant], draft: Tallies
) -> tuple[list[Rider], Block]:
    """Those named so far, and a switch for each piece, or for each of its ways where it would fall short."""
    riders, buttons = [], []
    for distant in able:
        piece, key = distant.piece, _rider_key(distant)
        label = f"{sentence(piece_name(piece))}, {world.called(distant.place)}"
        exchanges = ceil(distant.steps / full_range(world, piece))
        for halt in list(legs(world, owner, distant))[:3]:
            if named := (draft.model_extra or {}).get(key) == halt:
                riders.append(Rider(piece=piece.id, halt=halt))
            far = f"By {world.called(halt)}: {counted(exchanges, 'exchange')} away"
            detail = "Arrives for the next exchange" if exchanges == 1 else far
            edit = {key: None if named else halt}
            buttons.append(Button(label, edit, detail=detail, icon=piece.kind, selected=named))
    return riders, Choices("Riders", buttons, 1)


@PressOn.add_form
def press_form(step: PressOn, world: RiskWorld, page: Page[Press, PaceDraft]) -> Form:
    battle, sides = step.in_hand(world)
    owner, strength = step.owner(world, ATTACKER), fighting(battle, sides[ATTACKER])
    able = on_call(world, battle, ATTACKER) if battle.exchanges else []
    riders, switches = _pick_riders(world, owner, able, page.draft)
    stop_at = page.draft.stop_point(world.orders_of(owner), strength)

    def press(pace: Pace, label: str) -> Button:
        return page.submit_if_legal(label, Press(pace=pace, stop_at=stop_at, riders=riders))

    blocks: list[Block] = [forecast(world, battle, sides)]
    if able:
        blocks.append(Group(f"Call riders ({len(able)} could come)", [switches], folded=not riders))
    blocks.append(Group("More ways to fight", pace_options(world, press, strength, stop_at), not stop_at))
    actions = pace_actions(press, stop_at, "Roll again" if battle.exchanges else "Roll")
    places = {
        place: page.submit(f"Retreat to {world.called(place)}", Press(retreat=place), icon="retreat")
        for place in (retreats(world, battle, ATTACKER) if battle.exchanges else ())
    }
    left = f"{strength} against {fighting(battle, sides[DEFENDER])}"
    prompt = f"{last_losses(world, battle) or left}. Press on?"
    if battle.kind != "gunnery":
        actions.insert(0, page.submit("Stop", Press()))
    elif not battle.exchanges:
        prompt = f"Your warship must fight: {left} in guns."
    form = Form(prompt, blocks, actions, "V37 V23", places, [post.place for post in battle.posts])
    if page.takes_results and not riders and (results := step.next_results(world)):
        # With real dice, tapping the next result is the same as pressing on first.
        asked = [replace(result, question="Roll, and tap what happens") for result in results]
        form.blocks[:0] = [*page.results(asked, Press(pace="once", stop_at=stop_at)), *step.shows(world)]
        form.actions, form.whole = [replace(action, tone="plain") for action in actions], True
    return form


@CallRiders.add_form
def riders_form(step: CallRiders, world: RiskWorld, page: Page[Summons, Tallies]) -> Form:
    battle, sides = step.in_hand(world)
    owner, able = step.owner(world, DEFENDER), step.on_call(world)
    riders, switches = _pick_riders(world, owner, able, page.draft)
    later = [
        page.submit("After the next exchange", Summons(again="next exchange")),
        page.submit("Not again this turn", Summons(again="next turn")),
    ]
    label, summons = f"Send {len(riders) or 'all'}", Summons(riders=riders or all_who_can(world, able))
    form = Form(
        f"Will you send riders to {world.called(battle.place)}?",
        [switches, Choices("Or send none, and ask me", later, 2), forecast(world, battle, sides)],
        [
            page.submit("No riders", Summons()),
            page.submit_if_legal(label, summons, icon="cavalry", tone="primary"),
        ],
        rule="28 29 31 V34",
        chosen=[battle.place],
    )
    for place in dict.fromkeys(distant.place for distant in able):
        here = [distant for distant in able if distant.place == place]
        spare = here[: world.lands[place].figures - 1]
        edit: Draft = {_rider_key(distant): next(iter(legs(world, owner, distant))) for distant in spare}
        if going := any(world.lands[place].find(rider.piece) for rider in riders):
            edit = dict.fromkeys(map(_rider_key, here))
            form.arrows.append(Arrow(place, battle.place, owner, dashed=True))
        form.places[place] = Button(world.called(place), edit, icon="cavalry", selected=going)
    return form


@Retreat.add_form
def retreat_form(step: Retreat, world: RiskWorld, page: Page[Fallback]) -> Form:
    battle, sides = step.in_hand(world)
    places = {to: page.submit(world.called(to), Fallback(to=to), icon="retreat") for to in step.ways(world)}
    where = world.called(battle.place)
    if step.forced:
        prompt = f"Your last piece must leave {where}. Tap where it goes."
        return Form(prompt, rule="22", places=places, chosen=[battle.place])
    prompt = f"Stand in {where}, or tap where to retreat."
    actions = [
        page.submit("Stand to the end", Fallback(to_the_end=True)),
        page.submit("Stand", Fallback(), icon="shield", tone="primary"),
    ]
    if step.speaks_for_both(world, page.key):
        prompt = f"{world.name(step.owner(world, step.side))}: stand in {where}, or tap where to retreat."
        actions.append(page.submit("Both fight on", Fallback(both=True), icon="dice"))
        actions.append(page.submit("Both to the end", Fallback(to_the_end=True, both=True)))
    return Form(prompt, [forecast(world, battle, sides)], actions, "20 21 V23", places, [battle.place])


@GeneralsChoice.add_form
def command_form(step: GeneralsChoice, world: RiskWorld, page: Page[Command]) -> Form:
    battle, bonus = world.battles[step.battle], world.settings.general_bonus
    faces = sorted(set(battle.faces[step.side]), reverse=True)
    rerolls = [page.submit(f"The {face}", Command(reroll=face), icon="dice") for face in faces]
    raised = f"{faces[0]} becomes {faces[0] + bonus}"
    add = page.submit(f"Add {bonus}", Command(), detail=raised, tone="primary")
    prompt = f"Your general may add {bonus} to your best die, or reroll one."
    if step.side == DEFENDER and battle.bonuses[ATTACKER]:
        prompt += f" The other general has added {bonus}."
    return Form(prompt, [Choices("Reroll", rerolls, 3)], [add], rule="57 V58", chosen=[battle.place])


@Casualties.add_form
def losses_form(step: Casualties, world: RiskWorld, page: Page[Hit]) -> Form:
    kinds, place = step.choices(world), step.post.place
    choices = pick_piece("Hit", kinds, page.sends(lambda id: Hit(piece=id)), 2)
    for piece, one in zip(kinds.values(), choices.buttons, strict=True):
        one.detail = "Breaks into its crew" if piece.kind == "cannon" else ""
    usual = page.submit("The usual order", Hit(), detail="Infantry, cavalry, cannon", tone="primary")
    prompt = f"{counted(step.count, 'hit')} to take in {world.called(place)}. Who takes the next?"
    return Form(prompt, [choices], [usual], rule="V8", chosen=[place])


@Advance.add_form
def advance_form(step: Advance, world: RiskWorld, page: Page[Party, Tallies]) -> Form:
    able, force, origin = step.able(world), world.at(step.origin), step.origin.place
    assert force
    party, blocks = pick_party(able, page.draft, "advance", able.everybody, shares=False)
    going = able.part(party).strength
    if any(not able.find(gun.id) for gun in force.all_of("cannon")):
        blocks.append(Text("Cannon stay where they are.", "muted", rule="V42"))
    blocks += cold_warnings(world, {step.target: going, origin: force.strength - going})
    fewest, half = (party_of_strength(able, max(step.least, n)) for n in (0, able.strength // 2))
    actions = [page.submit("Fewest", fewest, detail=str(able.part(fewest).strength))]
    if able.part(fewest).strength < able.part(half).strength < able.strength:
        actions.append(page.submit("Half", half, detail=str(able.part(half).strength)))
    label = "All" if going == able.strength else "Advance"
    actions.append(page.submit_if_legal(label, party, detail=str(going), tone="primary"))
    prompt = f"Who advances into {world.called(step.target)}?"
    arrow = Arrow(origin, step.target, force.owner, str(going))
    return Form(prompt, blocks, actions, "V9 V42", chosen=[origin, step.target], arrows=[arrow])


@Report.add_form
def carrier_form(step: Report, world: RiskWorld, page: Page[Carrier]) -> Form:
    blocks: list[Block] = [
        pick_piece("Carrier", step.choices(world), page.sends(lambda id: Carrier(piece=id)), 2)
    ]
    if hq := world.hq_of(step.owner):
        blocks.append(Text(f"It becomes a card when it reaches your HQ in {world.called(hq)}.", "muted"))
    prompt = f"Who carries the report from {world.called(step.place)}?"
    return Form(prompt, blocks, rule="64 66", chosen=[step.place])


@Encounter.add_form
def encounter_form(step: Encounter, world: RiskWorld, page: Page[str]) -> Form:
    ships = [world.ships[seat] for seat in step.enemies(world)]
    buttons = [page.submit(world.name(s.owner), s.owner, detail=describe(s), owner=s.owner) for s in ships]
    return Form("Which warship will you fight first?", [Choices("Enemy", buttons, 1)], rule="95 V86")
