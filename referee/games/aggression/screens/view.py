"""What everybody sees: the map, the reserves, the score, and after a game its post-mortem."""

from referee.engine.blocks import Block, Draft, Group, Meter, Row, Text
from referee.engine.forms import View
from referee.engine.words import counted
from referee.games.aggression.rules.combat import targets
from referee.games.aggression.rules.scoring import verdict
from referee.games.aggression.screens.post_mortem import post_mortem
from referee.games.aggression.screens.scene import scene_of
from referee.games.aggression.world import AggressionWorld

_PHASES = {"opening": "Who goes first", "deployment": "Deployment", "attack": "Attack", "over": "Post-mortem"}


def view(world: AggressionWorld, seat: str | None, look: Draft) -> View:
    turn = f"Turn {world.turn} · " if world.turn else ""
    game = f" · Game {world.game_number}" if world.settings.match else ""
    shown = View(turn + _PHASES[world.phase] + game, notes={s: _note(world, s) for s in world.seats})
    if world.phase == "over" or (world.winners is not None and world.results):
        shown.scene, shown.stage = post_mortem(world, look)
    else:
        shown.scene = scene_of(world, world.holdings, world.blows[-1] if world.blows else None)
        shown.panels = _standing(world)
    if world.winners is not None:
        what = "the match" if world.settings.match else "the game"
        shown.headline = f"{world.name(world.winners[0])} wins {what}" if world.winners else "A draw"
    if world.results and world.settings.match:
        games: list[Block] = [
            Row(f"Game {number}", verdict(world, result), owner=result.winner or "", rule="12 G12")
            for number, result in enumerate(world.results, 1)
        ]
        shown.panels.append(Group("Match", games))
    return shown


def _note(world: AggressionWorld, seat: str) -> str:
    regions = counted(len(world.regions(seat)), "region")
    return regions if world.phase in ("attack", "over") else f"{world.reserves[seat]} to place · {regions}"


def _standing(world: AggressionWorld) -> list[Block]:
    panels: list[Block] = []
    if world.phase != "attack":
        full = max(world.settings.troops, *world.reserves.values())
        left: list[Block] = [Meter(world.name(s), world.reserves[s], full, s, "3 G10") for s in world.seats]
        panels.append(Group("Troops to place", left))
    score: list[Block] = []
    for seat in world.seats:
        regions, held = len(world.regions(seat)), sum(h.owner == seat for h in world.holdings.values())
        detail = counted(world.troops(seat), "troop")
        if world.phase == "attack":
            detail += f" · {counted(len(targets(world, seat)), 'target')}"
        why = f"{held} taken − {held - regions} crossed out"
        score.append(Row(world.name(seat), str(regions), detail, owner=seat, rule="12", why=why))
    if world.holdings:
        panels.append(Group("Regions standing", score))
    if world.hints == "on":
        panels.append(Text("Hints are on for both players.", "muted", rule="G14"))
    return panels


def totals(world: AggressionWorld) -> dict[str, dict[str, int]]:
    return {
        seat: {
            "Regions": len(world.regions(seat)),
            "Troops": world.troops(seat),
            "Reserve": world.reserves[seat],
        }
        for seat in world.seats
    }
