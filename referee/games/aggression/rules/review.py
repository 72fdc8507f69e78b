"""The post-mortem: a finished attack phase set against perfect play."""

from referee.games.aggression.rules.combat import attackers
from referee.games.aggression.rules.solver import EFFORT, Solver
from referee.games.aggression.world import AggressionWorld, Blow, Holdings, Prospect, Review, Slip


def after(start: Holdings, blows: list[Blow]) -> Holdings:
    """A copy of a position, with these attacks made."""
    gone = {blow.target for blow in blows}
    return {
        place: held.model_copy(update={"struck": held.struck or place in gone})
        for place, held in start.items()
    }


def review(world: AggressionWorld, effort: int = 2 * EFFORT) -> Review:
    played = list(world.blows)
    gone = [blow.target for blow in played]
    start = after(world.holdings, [])
    for place in gone:
        start[place].struck = False
    solver = Solver(world.board, start, world.seats, world.settings, effort)

    # From the end backwards, so that a game too large to solve whole still has its ending judged.
    movers = [*(blow.seat for blow in played), world.mover]
    scores: dict[int, int] = {}
    for made in range(len(played), -1, -1):
        if (score := solver.solve(movers[made], gone[:made])) is None:
            break
        scores[made] = score
    unsolved = min(scores)

    slips = []
    for made in range(unsolved, len(played)):
        if scores[made] != scores[made + 1]:
            better = solver.choose(movers[made], gone[:made])
            was, now = solver.prospect(scores[made]), solver.prospect(scores[made + 1])
            slips.append(Slip(number=made + 1, better=better, before=was, after=now))
    decisive = [slip for slip in slips if slip.before.winner != slip.after.winner]
    costliest = max(slips, key=lambda s: abs(scores[s.number] - scores[s.number - 1]), default=None)
    turning = decisive[-1] if decisive else costliest

    best = best_line(world, solver, start, [], movers[0])
    prospect = outcome(world, solver, best, exact=not unsolved)
    chances = {}
    for seat in world.seats:
        peak = solver.for_seat(seat, max(solver.for_seat(seat, score) for score in scores.values()))
        chances[seat] = solver.prospect(peak, exact=not unsolved)
    mended = []
    if turning:
        made = turning.number - 1
        mended = best_line(world, solver, start, played[:made], movers[made])
    return Review(
        start=start,
        played=played,
        best=best,
        prospect=prospect,
        chances=chances,
        slips=slips,
        turning=turning,
        mended=mended,
        unsolved=unsolved,
        corrected=world.corrected,
    )


def best_line(
    world: AggressionWorld, solver: Solver, start: Holdings, opening: list[Blow], seat: str
) -> list[Blow]:
    line, holdings = list(opening), after(start, opening)
    for target in solver.line(seat, [blow.target for blow in opening]):
        origins = attackers(world.board, holdings, target, combined=world.settings.combined)
        line.append(Blow(seat=world.other(holdings[target].owner), origins=origins, target=target))
        holdings[target].struck = True
    return line


def outcome(world: AggressionWorld, solver: Solver, line: list[Blow], *, exact: bool) -> Prospect:
    return solver.prospect(solver.judge(world.first, (blow.target for blow in line)).score, exact=exact)


def told(world: AggressionWorld, prospect: Prospect) -> str:
    """A result in a few words: "Ann by 2", "a draw"."""
    if prospect.winner is None:
        return "a draw"
    return f"{world.name(prospect.winner)} {f'by {prospect.margin}' if prospect.margin else 'on troops'}"


def told_to(seat: str, prospect: Prospect) -> str:
    """The same from one side: "a win by 2", "a loss on troops"."""
    if prospect.winner is None:
        return "a draw"
    how = f"by {prospect.margin}" if prospect.margin else "on troops"
    return f"a {'win' if prospect.winner == seat else 'loss'} {how}"


def turning_point(world: AggressionWorld, review: Review) -> str:
    """The post-mortem's finding, in a sentence or two."""
    slip, called = review.turning, world.board.called
    if slip is None:
        if review.unsolved:
            return f"No mistake was made after attack {review.unsolved}."
        if review.corrected:
            return "No mistake was made after the last correction."
        if not review.played:
            return "Nobody had an attack to make."
        return "Neither side made a mistake in attack: deployment had settled it."
    blow = review.played[slip.number - 1]
    turned = slip.before.winner != slip.after.winner
    opening = "The game turned at" if turned else "The winner was never in doubt. The worst slip was"
    if not turned and (review.unsolved or slip.before.winner is None):
        opening = "The worst slip found was"
    return (
        f"{opening} attack {slip.number}: {world.name(blow.seat)} took {called(blow.target)}, which meant "
        f"{told_to(blow.seat, slip.after)}. "
        f"Taking {called(slip.better)} meant {told_to(blow.seat, slip.before)}."
    )
