"""What the room sees of an AYLA campaign, and what each player sees besides."""

from referee.engine.blocks import Block, Draft, Group, Meter, Row, Text
from referee.engine.forms import View
from referee.engine.scene import Arrow, OnBorder, Scene, Spot, border_ends, border_id
from referee.engine.settled import shared
from referee.engine.words import counted, listed
from referee.games.ayla.rules.income import home_size, home_terms
from referee.games.ayla.rules.standings import needs
from referee.games.ayla.rules.stands import described
from referee.games.ayla.rules.table_battle import TableBattle
from referee.games.ayla.rules.unrest import desertion_table
from referee.games.ayla.screens.event_panels import event_panels
from referee.games.ayla.screens.panels import tokens
from referee.games.ayla.settings import RANKS, WORST_UNREST
from referee.games.ayla.world import OUTLAWS, AylaWorld


def _cost_of_outlaws(world: AylaWorld, place: str) -> str:
    owner, kingdom = world.provinces[place].owner, world.board.at[place].continent
    if not world.plays(owner):
        return ""
    if world.realms[owner].home != kingdom:
        return ", but it pays nothing"
    return f", and that home counts as {counted(home_size(world, owner), 'province')} for income"


def _spot(world: AylaWorld, place: str) -> Spot:
    province, territory = world.provinces[place], world.board.at[place]
    notes = [
        f"{'Capital' if territory.capital else 'In the kingdom'} of {world.kingdom_name(territory.continent)}"
    ]
    if province.stands:
        notes.append(f"{world.name(province.holder)}: {described(province.stands)}")
    if province.outlaws:
        notes.append(f"{world.name(province.owner)}'s in name{_cost_of_outlaws(world, place)}")
    if roads := [end for end in world.board.touching[place] if border_id(place, end) in world.roads]:
        notes.append(f"Road to {listed(map(world.called, roads))}")
    return Spot(
        province.holder, tokens(world, province.holder, province.stands, world.moved.get(place, ())), notes
    )


def scene_of(world: AylaWorld) -> Scene:
    scene = Scene({place: _spot(world, place) for place in world.provinces}, battles=list(world.battles))
    scene.roads = list(map(border_ends, world.roads))
    for border, hung in world.hung.items():
        force = f"{world.name(hung.owner)}: {described(hung.stands)}"
        note = f"{force}, hung on the way to {world.called(hung.target)}"
        pieces = tokens(world, hung.owner, hung.stands, world.moved.get(border, ()))
        scene.on_borders.append(OnBorder(hung.origin, hung.target, pieces, note))
    for place, battle in world.battles.items():
        invading = place in world.provinces
        spot = scene.spots[place if invading else battle.origin]
        spot.tokens += tokens(world, battle.attacker, battle.stands)
        doing = "attacking" if invading else "in ambush"
        spot.notes.append(f"{world.name(battle.attacker)}, {doing}: {described(battle.stands)}")
        if invading and battle.attacker != OUTLAWS:
            scene.arrows.append(Arrow(battle.origin, place, battle.attacker))
    return scene


TableBattle.add_scene(lambda battle, world: scene_of(world))


def _own_realm(world: AylaWorld, seat: str) -> Block:
    realm = world.realms[seat]
    income = f"Income this turn: {realm.income}" if realm.income else ""
    blocks: list[Block] = [Row("Treasury", f"{realm.gold} gold", income, "gold", rule="Y23")]
    if goal := needs(world, seat):
        blocks += [
            Text(f"To become {goal.rank}, have all three just after income:", "muted", rule="22"),
            Meter("Victories", realm.victories, goal.victories, seat, "Y17"),
            Meter("Gold", realm.gold, goal.gold, seat, "Y18"),
        ]
        if goal.kingdoms:
            blocks.append(Meter("Kingdoms", len(world.conquests(seat)), goal.kingdoms, seat, "Y16"))
    blocks += [Row(title, detail=amount, rule=rule) for title, amount, rule in home_terms(world, seat)]
    if lairs := [place for place, province in world.provinces.items() if seat in province.sponsors]:
        blocks.append(
            Row("Outlaws in your pay", detail=listed(map(world.called, lairs)), icon="outlaw", rule="Y23")
        )
    return Group(world.title(seat), blocks)


def _standing(world: AylaWorld, seat: str) -> Block:
    realm, conquests = world.realms[seat], world.conquests(seat)
    facts = [counted(realm.victories, "victory", "victories"), counted(len(conquests), "kingdom")]
    if not world.settings.secrets or world.winners is not None:
        facts.append(f"{realm.gold} gold")
    why = f"Holds {counted(len(world.held(seat)), 'province')}."
    why += f" Conquered: {listed(map(world.kingdom_name, conquests))}."
    if goal := needs(world, seat):
        why += f" {goal.rank} takes {goal.in_words}."
    for title, amount, _ in home_terms(world, seat):
        why += f" {title}: {amount}."
    label = f"{world.name(seat)} of {world.kingdom_name(realm.home)}"
    return Row(label, RANKS[realm.rank], " · ".join(facts), owner=seat, rule="22", why=why)


def _headline(world: AylaWorld) -> str:
    if world.winners is not None:
        return f"Turn {world.turn} · Game over"
    if not world.turn:
        return "Muster"
    if world.phase == "Movement" and world.mover:
        return f"Turn {world.turn} · {world.name(world.mover)} moves"
    if world.phase == "Movement" and world.parked:
        return f"Turn {world.turn} · Waiting: {listed(world.parked)}"
    return f"Turn {world.turn} · {world.phase}"


def _note(world: AylaWorld, seat: str) -> str:
    realm = world.realms[seat]
    if realm.out or not realm.home:
        return "Out" if realm.out else "Awaits a kingdom"
    return world.title(seat)


def view(world: AylaWorld, seat: str | None, look: Draft) -> View:
    panels = [_own_realm(world, seat)] if seat and world.plays(seat) else []
    if standings := [shared(_standing, world, player) for player in world.in_play()]:
        panels.append(Group("Standings", standings))
    level = f"{world.unrest} of {WORST_UNREST}"
    panels.append(Row("Unrest", level, desertion_table(world.settings, world.unrest), "unrest", rule="25"))
    panels += shared(event_panels, world)
    notes = {player: _note(world, player) for player in world.realms}
    return View(_headline(world), shared(scene_of, world), panels=panels, notes=notes)


def totals(world: AylaWorld) -> dict[str, dict[str, int]]:
    figures = {}
    for seat, realm in world.realms.items():
        stands = [kind for force in world.forces(seat).values() for kind in force]
        stands += [
            kind for battle in world.battles.values() if battle.attacker == seat for kind in battle.stands
        ]
        figures[seat] = {
            "Land": len(world.held(seat)),
            "Strength": world.roster.worth(stands),
            "Stands": len(stands),
            "Victories": realm.victories,
            "Kingdoms": len(world.conquests(seat)),
        }
    return figures
