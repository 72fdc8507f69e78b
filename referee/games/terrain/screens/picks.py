"""The nine cards face up, and a commander's pick of a column or a row."""

from referee.engine.blocks import Block, Picture
from referee.engine.errors import RuleError
from referee.engine.forms import Form
from referee.engine.world import World
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.picks import LINE_WORD, LINES, PickLines
from referee.games.terrain.screens.dealing import background
from referee.games.terrain.screens.pictures import Grid, card_picture
from referee.kit.inputs import pick_one
from referee.kit.page import DraftModel, Page


class PickDraft(DraftModel):
    line: str = ""


@PickLines.add_public
def _face_up(step: PickLines, world: World) -> list[Block]:
    return [_grid(step, world, ""), *background(step.selection.then, world)]


@PickLines.add_form
def pick_form(step: PickLines, world: World, page: Page[str, PickDraft]) -> Form:
    word = LINE_WORD[page.key]
    lines = {line: f"{word.title()} {line}" for line in LINES[page.key]}
    line = page.draft.line if page.draft.line in lines else ""
    blocks: list[Block] = [_grid(step, world, line), pick_one("", lines, line, page.sets("line"), 3)]
    lock = page.submit("Lock in", line, icon="lock", tone="primary")
    if line:
        edges = step.selection.edges(world)
        blocks += [
            card_picture(step.grid[cell], *edges, f"{cell}: ") for cell in sorted(step.grid) if line in cell
        ]
    else:
        lock.refusal = RuleError(cite("15"), f"Pick a {word} first.")
    other = "defender picks a row" if page.key == "invader" else "invader picks a column"
    prompt = f"Pick a {word}. The {other}, and you fight where they meet."
    blocks += background(step.selection.then, world)
    return Form(prompt, blocks, [lock], cite("15 16"), whole=True, roomy=True)


@PickLines.add_receipt
def _locked_in(step: PickLines, world: World, key: str, line: str) -> Form:
    prompt = f"You have locked in {LINE_WORD[key]} {line}."
    return Form(prompt, [_grid(step, world, line)], whole=True, roomy=True)


def _grid(step: PickLines, world: World, lit: str) -> Picture:
    faces = {cell: laid.face for cell, laid in step.grid.items()}
    grid = Grid(faces, *step.selection.edges(world), (faces["AX"].width, faces["AX"].depth), lit)
    return Picture(grid, "The nine cards, with north at the top.")
