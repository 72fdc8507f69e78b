"""The end of a game and of a match (rule 12, G8, G9, G12)."""

from typing import Literal

from referee.engine.asks import Answers, Decision
from referee.engine.events import Noted, Won
from referee.engine.narration import Say
from referee.games.aggression.rules.review import review, turning_point
from referee.games.aggression.world import AggressionWorld, Result, Steps
from referee.kit.steps import DecideEach

Ready = Literal["ready"]
GAMES_IN_A_MATCH = 2


def _leader(*measures: dict[str, int]) -> str | None:
    """Whoever has more by the first measure that isn't level."""
    for measure in measures:
        if len(set(measure.values())) > 1:
            return max(measure, key=lambda seat: measure[seat])
    return None


def _score(measure: dict[str, int]) -> str:
    return "–".join(map(str, sorted(measure.values(), reverse=True)))


def verdict(world: AggressionWorld, result: Result) -> str:
    """In a few words, as in: Ann wins 5–4."""
    if result.winner is None:
        return f"Drawn {_score(result.regions)}"
    on_troops = "" if _leader(result.regions) else f", and {_score(result.troops)} on troops"
    return f"{world.name(result.winner)} wins {_score(result.regions)}{on_troops}"


def score_game(world: AggressionWorld, say: Say) -> None:
    regions = {seat: len(world.regions(seat)) for seat in world.seats}
    troops = {seat: world.troops(seat) for seat in world.seats}
    winner = _leader(regions, troops) if world.settings.tie == "most troops" else _leader(regions)
    result = Result(winner=winner, regions=regions, troops=troops, review=review(world))
    world.results.append(result)
    world.phase = "over"
    game = f"Game {len(world.results)}: " if world.settings.match else ""
    say(
        f"{game}{verdict(world, result)}.",
        depth="headline",
        rule="12" if _leader(regions) else "12 G8",
        why="; ".join(
            f"{world.name(s)}: {regions[s]} standing, with {troops[s]} troops" for s in world.seats
        ),
        event=None if world.settings.match else Won(winners=[winner] if winner else []),
        seats=[winner] if winner else world.seats,
    )
    say(turning_point(world, result.review))
    if not world.settings.match:
        world.winners = [winner] if winner else []
    elif len(world.results) >= GAMES_IN_A_MATCH:
        end_match(world, say)


def end_match(world: AggressionWorld, say: Say) -> None:
    """Settle the match on the games that have been finished."""
    results, seats = world.results, world.seats
    measures = {
        "games": {seat: sum(result.winner == seat for result in results) for seat in seats},
        "regions": {seat: sum(result.regions[seat] for result in results) for seat in seats},
    }
    if world.settings.tie == "most troops":
        measures["troops"] = {seat: sum(result.troops[seat] for result in results) for seat in seats}
    for name, measure in measures.items():
        if winner := _leader(measure):
            world.winners = [winner]
            text = f"{world.name(winner)} wins the match, {_score(measure)} on {name}."
            break
    else:
        world.winners, text = [], f"The {'match' if world.settings.match else 'game'} is drawn."
    say(text, depth="headline", rule="G12", event=Won(winners=world.winners), seats=world.winners or seats)


class ReturnGame(DecideEach[AggressionWorld, Ready], saved_as="aggression.ReturnGame"):
    """Both players have the post-mortem for as long as they like."""

    corrects = True
    """Game 2 is played on a clean copy of the map, so nothing need be rubbed out."""

    def applies(self, world: AggressionWorld) -> bool:
        return world.phase == "over"

    def ask(self, world: AggressionWorld) -> dict[str, Decision]:
        return {seat: self.decision(seat, "start of game 2") for seat in world.seats}

    def if_absent(self, world: AggressionWorld, key: str) -> Ready:
        return "ready"

    def carry_out(self, world: AggressionWorld, answers: Answers[Ready], say: Say) -> Steps:
        world.holdings = {}
        world.reserves = dict.fromkeys(world.seats, world.settings.troops)
        world.blows, world.spent, world.moved = [], [], []
        world.corrected = False
        world.skipped = None
        world.phase = "deployment"
        world.first = world.mover = world.other(world.first)
        text = f"Game 2 begins on a clean map, and {world.name(world.first)} goes first."
        say(text, rule="G9", event=Noted(kind="cleared"), seats=[world.first])
        return []
