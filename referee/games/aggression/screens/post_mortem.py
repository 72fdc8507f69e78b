"""The post-mortem's screen. Its buttons edit the viewer's own `look`, so each steps through it alone."""

from pydantic import StrictInt

from referee.engine.blocks import Block, Button, Choices, Draft, Group, Row, Text
from referee.engine.scene import Scene
from referee.engine.words import listed
from referee.games.aggression.rules.review import after, told, told_to, turning_point
from referee.games.aggression.screens.scene import scene_of
from referee.games.aggression.world import AggressionWorld, Blow, Review
from referee.kit.page import DraftModel


class _Look(DraftModel):
    of: StrictInt = 0
    """How many games had been played when it was chosen."""
    game: StrictInt = 0
    line: str = ""
    made: StrictInt = -1
    """How many of the line's attacks are shown. Any number out of range shows them all."""


def post_mortem(world: AggressionWorld, stored: Draft) -> tuple[Scene, list[Block]]:
    played, look = len(world.results), _Look.read(stored)
    if look.of != played:
        # A look left over from the first game must not open the second one's post-mortem half way through.
        look = _Look()
    game = look.game if 1 <= look.game <= played else played
    review = world.results[game - 1].review
    lines = {"As played": review.played, "Best guess" if review.unsolved else "Best line": review.best}
    if review.turning:
        lines["What if"] = review.mended
    name = look.line if look.line in lines else "As played"
    line = lines[name]
    made = look.made if 0 <= look.made <= len(line) else len(line)

    def go(label: str, to: int, *, line: str = name, number: int = game, selected: bool = False) -> Button:
        edit = {"of": played, "game": number, "line": line, "made": to}
        return Button(label, edit, selected=selected, counts=label in ("Back", "Next"))

    blocks: list[Block] = []
    if played > 1:
        games = [
            go(f"Game {n}", -1, line="As played", number=n, selected=n == game) for n in range(1, played + 1)
        ]
        blocks.append(Choices("", games, played))
    if review.played:
        turn = review.turning.number if review.turning else 0
        starts = [
            go(each, turn if each == "What if" else 0, line=each, selected=each == name) for each in lines
        ]
        stops = {"Start": 0, "Back": max(0, made - 1), "Next": min(len(line), made + 1), "End": len(line)}
        steps = [go(label, to) for label, to in stops.items()]
        blocks += [Choices("", starts, len(starts)), Choices("", steps, 4)]
        blocks += _caption(world, review, line, made)
    scene = scene_of(world, after(review.start, line[:made]), line[made - 1] if made else None)
    return scene, [Group("Post-mortem", [*blocks, *_findings(world, review)])]


def _caption(world: AggressionWorld, review: Review, line: list[Blow], made: int) -> list[Block]:
    holdings, called = after(review.start, line[:made]).values(), world.board.called
    score = ", ".join(
        f"{world.name(seat)} {sum(held.owner == seat and not held.struck for held in holdings)}"
        for seat in world.seats
    )
    if not made:
        return [Row("After the last correction" if review.corrected else "After deployment", detail=score)]
    blow = line[made - 1]
    verb = "takes" if len(blow.origins) == 1 else "take"
    what = f"{listed(map(called, blow.origins))} {verb} {called(blow.target)}"
    blocks: list[Block] = [Row(what, f"{made} of {len(line)}", score, owner=blow.seat)]
    for slip in review.slips:
        if slip.number == made and line[:made] == review.played[:made]:
            cost = f"{told_to(blow.seat, slip.before)}, not {told_to(blow.seat, slip.after)}"
            blocks.append(Text(f"A slip: {called(slip.better)} meant {cost}.", "warning"))
    return blocks


def _findings(world: AggressionWorld, review: Review) -> list[Block]:
    blocks: list[Block] = [Text(turning_point(world, review))]
    result = told(world, review.prospect)
    if review.unsolved:
        first = f"The position was too large to solve until after attack {review.unsolved}."
        blocks += [Text(first, "warning"), Row("Best guess", result, "For good play by both sides")]
    else:
        blocks.append(
            Row("Perfect play", result, why="Every order of attacks by both sides is accounted for.")
        )
    for seat, chance in review.chances.items():
        why = (
            "The best result that they could have forced at any point, given the other side's actual attacks."
        )
        detail = f"From attack {review.unsolved + 1} on" if review.unsolved else ""
        blocks.append(Row(f"{world.name(seat)}'s best", told_to(seat, chance), detail, owner=seat, why=why))
    return blocks
