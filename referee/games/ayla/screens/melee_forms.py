"""The screens of a melee: its sides and odds, placing hits, and fighting on or retreating."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.engine.asks import A
from referee.engine.blocks import Block, Choices, Group, Row, Text
from referee.engine.dice import hit_outcomes
from referee.engine.forms import Form
from referee.engine.words import listed, sentence
from referee.engine.world import World
from referee.games.ayla.rules.aftermath import escaping, refuges, way_back
from referee.games.ayla.rules.combat import SIDES, Fighter, hit_pools
from referee.games.ayla.rules.melee import Alarm, Exchange, FightOn, Hold, InMelee, Losses, Press, StandFast
from referee.games.ayla.rules.reports import side_name
from referee.games.ayla.rules.stands import Kind, described, less
from referee.games.ayla.rules.table_battle import Settled, battle_title
from referee.games.ayla.screens.panels import fight_forecast, round_title, side_rows
from referee.games.ayla.world import AylaWorld
from referee.kit.inputs import To, pick_one, without_the_dice
from referee.kit.page import DraftModel, Page, Sent, button


@InMelee.add_public
def sides_and_odds(step: InMelee, world: AylaWorld) -> list[Block]:
    battle, title = world.battles[step.place], battle_title(world, step.place)
    blocks = side_rows(world, world.settings, step.owners(world), step.sides(world))
    if isinstance(step, Losses):
        # Odds from before these hits are placed would be those of a round that is over.
        return [Group(f"{title}: the sides", blocks, folded=True)]
    if not step.is_decided(world):
        blocks.append(fight_forecast(step.owners(world), step.sides(world)))
    if isinstance(step, Exchange):
        # The keypad needs the room.
        return [Group(f"{title}: sides and odds", blocks, folded=True)]
    return [Group(round_title(battle.rounds, battle.last_hits) if battle.rounds else title, blocks)]


def next_hits(
    world: World, owners: Sequence[str], sides: Sequence[Fighter], rounds: int, page: Page[A, Any], answer: A
) -> list[Block]:
    """With real dice, tapping the next round's hits is the same as giving `answer` first."""
    pools = hit_pools(world, "", owners, sides)
    left = [
        f"{side_name(world, owner)} with {side.roster.brief(side.stands)}"
        for owner, side in zip(owners, sides, strict=True)
    ]
    standing = f"{sentence(' against '.join(left))}."
    if rounds:
        standing = f"Round {rounds} leaves {listed(left)}. To fight on, tap the next hits."
    return [Text(standing), *page.results([hit_outcomes(*each) for each in enumerate(pools)], answer)]


def led_by(blocks: list[Block], form: Form) -> Form:
    """The form with these blocks first, as the main thing to tap."""
    actions = [replace(action, tone="plain") for action in form.actions]
    return replace(form, blocks=[*blocks, *form.blocks], actions=actions, whole=True, roomy=True)


def _with_next_round(step: InMelee, world: AylaWorld, form: Form, page: Page[A], answer: A) -> Form:
    if not page.takes_results:
        return form
    rounds = world.battles[step.place].rounds
    hits = next_hits(world, step.owners(world), step.sides(world), rounds, page, answer)
    return led_by([*hits, *step.shows(world)], form)


@Alarm.add_form
def alarm_form(step: Alarm, world: AylaWorld, page: Page[Settled]) -> Form:
    roll = page.submit("Roll", "dice", icon="dice", tone="primary")
    ways = without_the_dice(Sent("table"), Sent("typed"))
    form = Form(f"Outlaws attack {world.called(step.place)}.", [ways], [roll], "24 Y22", chosen=[step.place])
    return _with_next_round(step, world, form, page, "dice")


class HitsDraft(DraftModel):
    struck: list[Kind] = []


@Losses.add_form
def hits_form(step: Losses, world: AylaWorld, page: Page[list[Kind], HitsDraft]) -> Form:
    side, hits = step.share(world, page.key)
    owner, roster = step.owners(world)[SIDES.index(page.key)], world.roster
    struck: list[Kind] = []
    for kind in page.draft.struck[: hits - 1]:
        if kind in side.strike(struck)[1]:
            struck.append(kind)
    left, exposed = side.strike(struck)
    to: To[list[Kind]] = page.sends(list) if len(struck) == hits - 1 else page.sets("struck")
    targets = []
    for kind in sorted(set(exposed)):
        fate = f"becomes {roster.becomes[kind]}" if kind in roster.becomes else "is destroyed"
        targets.append(button(sentence(kind), to([*struck, kind]), detail=fate, icon=roster.icon[kind]))
    actions = [page.submit("By standing order", side.by_standing_order(hits))]
    if struck:
        actions.append(button("Start again", page.start_over()))
    blocks: list[Block] = [
        Row(world.name(owner), detail=described(left), owner=owner),
        Choices("Hit", targets, 2),
    ]
    return Form(f"Place hit {len(struck) + 1} of {hits}.", blocks, actions, rule="Y9 12 13 14 15 16")


@FightOn.add_form
def fight_on_form(step: FightOn, world: AylaWorld, page: Page[Press]) -> Form:
    battle, for_both = world.battles[step.place], page.key == "both"
    actions = [
        page.submit("Fight on", Press(do="fight"), icon="dice", tone="primary"),
        page.submit("To the end", Press(do="fight", down_to=0), icon="swords"),
    ]
    if way_back(world, step.place):
        label = "Retreat" if step.place in world.provinces else "Break off"
        actions.append(page.submit(label, Press(do="retreat"), icon="retreat"))
    blocks: list[Block] = []
    if stops := range(len(battle.stands) - 1, 0, -1):
        to: To[int] = page.sends(lambda stop: Press(do="fight", down_to=stop))
        blocks.append(pick_one("Fight on until this many stands are left", stops, None, to))
    if for_both:
        actions.insert(1, page.submit("Both fight on", Press(do="fight", both=True), icon="dice"))
        to = page.sends(lambda stop: Press(do="fight", down_to=stop, both=True))
        labels = {stop: str(stop or "None") for stop in (*stops, 0)}
        blocks.append(pick_one("Both fight on until this many attackers are left", labels, None, to))
    fought: To[Settled] = page.sends(lambda how: Press(do="fight", how=how))
    blocks.append(without_the_dice(fought("table"), fought("typed")))
    prompt = f"{world.name(battle.attacker)}: fight on, or retreat?"
    form = Form(prompt, blocks, actions, rule="18 19 Y11", chosen=[step.place])
    if step.defender_may_choose(world) and not for_both:
        return form
    return _with_next_round(step, world, form, page, Press(do="fight", both=for_both))


@StandFast.add_form
def stand_fast_form(step: StandFast, world: AylaWorld, page: Page[Hold]) -> Form:
    stands, ways = world.stands_at(step.place), {}
    for refuge in refuges(world, step.place):
        lost = less(stands, escaping(world, stands, refuge))
        label, detail = f"Retreat to {world.called(refuge)}", f"loses {described(lost)}" if lost else ""
        ways[refuge] = page.submit(label, Hold(retreat_to=refuge), detail=detail, icon="retreat")
    actions = [
        page.submit("Stand", Hold(), icon="dice", tone="primary"),
        page.submit("To the end", Hold(to_the_end=True), icon="shield"),
    ]
    choice = "stand, or tap a province to retreat to."
    if len(ways) == 1:
        choice = "stand, or retreat?"
        actions += [replace(way, label="Retreat") for way in ways.values()]
    prompt = f"{world.name(world.holder(step.place))}: {choice}"
    return Form(prompt, [], actions, rule="19 Y11", places=ways, chosen=[step.place])
