"""The standings beside the map. Only a classic hand is secret, and only its owner is shown it."""

from referee.engine.blocks import Block, Draft, Group, Row, Text
from referee.engine.forms import View
from referee.engine.settled import shared
from referee.engine.words import counted
from referee.games.risk.rules.cards import deck_of, set_value
from referee.games.risk.rules.reinforcement import income_of
from referee.games.risk.rules.reminders import reminders
from referee.games.risk.screens.scene import scene_of
from referee.games.risk.world import RiskWorld

_LIMIT_IN_SIGHT = 20


def hand_rows(world: RiskWorld, seat: str) -> list[Block]:
    deck = deck_of(world)
    return [Row(deck[card].name, icon=deck[card].symbol) for card in world.hands.get(seat, [])]


def _standing(world: RiskWorld, seat: str) -> Row:
    held = world.held_by(seat)
    facts = [counted(len(held), "territory", "territories"), f"strength {world.strength_of(seat)}"]
    if world.now.phase == "set-up":
        left = world.reserves.get(seat)
        return Row(world.name(seat), f"{left} to place" if left else "", ", ".join(facts), owner=seat)
    if not held:
        return Row(world.name(seat), "Out", owner=seat, rule="V10")
    if cities := world.cities_of(seat):
        facts.append(counted(cities, "city", "cities"))
    facts.append(counted(world.cards_held(seat), "report" if world.settings.intelligence else "card"))
    income = income_of(world, seat)
    why = f"Next income: {income.why}"
    return Row(world.name(seat), f"+{income.points}", ", ".join(facts), owner=seat, rule="V1", why=why)


def _continents(world: RiskWorld) -> Group:
    rows: list[Block] = []
    for continent in world.board.continents:
        owners = [world.lands[place].owner for place in world.board.members[continent.id]]
        leader = max(world.seats, key=owners.count)
        row = Row(continent.name, f"{continent.bonus:+}", rule="V1")
        if held := owners.count(leader):
            row.detail, row.owner = f"{world.name(leader)} holds {held} of {len(owners)}", leader
        rows.append(row)
    return Group("Continents", rows, folded=True)


def _headline(world: RiskWorld) -> str:
    if world.now.phase == "set-up":
        return "Set-up"
    limit = world.settings.round_limit
    round_ = f"Round {world.turn}" + (f" of {limit}" if 0 < limit <= world.turn + _LIMIT_IN_SIGHT else "")
    if world.winners is not None:
        return f"{round_} · Game over"
    return f"{round_} · {world.name(world.now.seat)} · {world.now.phase.capitalize()}"


def view(world: RiskWorld, seat: str | None, look: Draft) -> View:
    panels: list[Block] = []
    whose = seat if seat in world.seats else world.now.seat
    if whose and world.now.phase != "set-up" and world.winners is None and world.alive(whose):
        notes: list[Block] = [Text(note.text, note.tone, note.rule) for note in reminders(world, whose)]
        if notes:
            panels.append(Group("Remember" if whose == seat else f"Reminders for {world.name(whose)}", notes))
    if seat and world.hands.get(seat):
        panels.append(Group("Your cards", hand_rows(world, seat)))
    rows = [shared(_standing, world, each) for each in world.order]
    standings: list[Block] = [*sorted(rows, key=lambda row: row.value == "Out")]
    if not world.settings.intelligence:
        standings.append(Text(f"The next set of cards is worth {set_value(world)}.", "muted", rule="V91"))
    panels.append(Group("Standings", standings))
    if world.board.continents:
        panels.append(shared(_continents, world))
    land = {each: len(world.held_by(each)) for each in world.seats}
    out = "Out" if world.now.phase != "set-up" else ""
    seats = {each: f"{n} held" if n else out for each, n in land.items()}
    return View(_headline(world), shared(scene_of, world), panels=panels, notes=seats)


def totals(world: RiskWorld) -> dict[str, dict[str, int]]:
    held = {seat: world.held_by(seat) for seat in world.seats}
    return {
        seat: {
            "Land": len(places),
            "Strength": world.strength_of(seat),
            "Income": income_of(world, seat).points if places else 0,
        }
        for seat, places in held.items()
    }
