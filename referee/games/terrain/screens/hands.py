"""A commander's hand: first the discard, then which card goes where, and which way up."""

from referee.engine.blocks import Block, Button, Choices, Group, Picture, Text
from referee.engine.forms import Form
from referee.engine.words import counted
from referee.engine.world import World
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.cards import Card, Turn
from referee.games.terrain.rules.field import CELLS, ROLES, Laid, Role
from referee.games.terrain.rules.hands import Hand, LayHands, Placed
from referee.games.terrain.rules.selection import role_of
from referee.games.terrain.screens.dealing import background
from referee.games.terrain.screens.pictures import Edged, Grid, card_picture
from referee.kit.inputs import toggled
from referee.kit.page import DraftModel, Page

_TURNING = {90: "Right", 180: "Turn", 270: "Left"}


class HandDraft(DraftModel):
    kept: list[int] = []
    """Positions in the hand, in the order of the commander's own places."""


class CardDraft(DraftModel):
    turn: Turn = 0


HandPage = Page[Hand, HandDraft]


@LayHands.add_public
def _face_down(step: LayHands, world: World) -> list[Block]:
    blocks: list[Block] = [Picture(_grid(step, world, {}), "The grid of nine, face down.")]
    if step.pool <= step.selection.settings.warn_at:
        blocks.append(Text(f"The pool is down to {step.pool} cards. Make more soon.", "warning", cite("T3")))
    return blocks + background(step.selection.then, world)


@LayHands.add_private
def _for_an_adviser(step: LayHands, world: World, seat: str) -> list[Block]:
    """An adviser may look at his commander's hand (T8)."""
    selection = step.selection
    sides = [role for role in ROLES if seat in selection.teams[role]]
    if len(sides) != 1 or seat == selection.teams[sides[0]][0]:
        return []
    hand: list[Block] = [
        card_picture(Laid(card=card), *selection.edges(world)) for card in step.hands[sides[0]]
    ]
    return [Group(f"{selection.seated(world, sides[0]).name}'s hand", hand)]


@LayHands.add_form
def hand_form(step: LayHands, world: World, page: HandPage) -> Form:
    role = role_of(page.key)
    dealt = range(len(step.hands[role]))
    kept = [n for n in page.draft.kept if n in dealt]
    if len(kept) < 3:
        kept = list(dealt)
    side = "south edge, at the bottom" if role == "invader" else "north edge, at the top"
    edge = f"{step.selection.seated(world, role).name}, you have the {side}."
    form = (_discarding if len(kept) > 3 else _placing)(step, world, page, kept, edge)
    form.blocks += background(step.selection.then, world)
    form.whole = form.roomy = True
    return form


def _discarding(step: LayHands, world: World, page: HandPage, kept: list[int], edge: str) -> Form:
    cards = step.hands[role_of(page.key)]
    buttons = [
        Button(
            f"Discard card {n + 1}",
            page.edit(kept=toggled(kept, n)),
            detail=cards[n].contents,
            picture=Edged(Laid(card=cards[n]).face, *step.selection.edges(world)),
        )
        for n in kept
    ]
    prompt = "Tap the card to discard." if len(kept) == 4 else f"Discard {counted(len(kept) - 3, 'card')}."
    hint = Text(f"{edge} You can turn cards next.", "muted", cite("11"))
    return Form(prompt, [hint, Choices("", buttons, 1)], rule=cite("9 T6"))


def _placing(step: LayHands, world: World, page: HandPage, kept: list[int], edge: str) -> Form:
    role = role_of(page.key)
    blocks: list[Block] = [Text(edge, "muted", cite("11"))]
    placed = []
    for cell, n in zip(CELLS[role], kept, strict=True):
        card, own = step.hands[role][n], page.part(CardDraft, n)
        turn = own.draft.turn if own.draft.turn in card.turns else 0
        placed.append(Placed(card=n, turn=turn))
        buttons = [
            Button(_TURNING[by], own.edit(turn=(turn + by) % 360), icon="turn", counts=True)
            for by in card.turns[1:]
        ]
        for there, other in zip(CELLS[role], kept, strict=True):
            if there != cell:
                swapped = [{n: other, other: n}.get(each, each) for each in kept]
                buttons.append(Button(f"To {there}", page.edit(kept=swapped)))
        for one in buttons:
            one.key = f"{cell}/{one.label}"
        picture = card_picture(Laid(card=card, turn=turn), *step.selection.edges(world))
        blocks.append(Group(f"{cell}: column {cell[0]}, row {cell[1]}", [picture, Choices("", buttons, 3)]))
    hand = Hand(placed=placed)
    blocks.append(_laid_out(step, world, role, hand))
    actions = [page.submit("Lock in", hand, icon="lock", tone="primary")]
    if len(step.hands[role]) > 3:
        actions.insert(0, Button("Change discard", page.edit(kept=None)))
    return Form(
        "Turn your cards, and swap their places.", blocks, actions, rule=cite("10 12 T4 T5"), page="placing"
    )


@LayHands.add_receipt
def _locked_in(step: LayHands, world: World, key: str, hand: Hand) -> Form:
    blocks = [_laid_out(step, world, role_of(key), hand), *background(step.selection.then, world)]
    return Form("Your hand is locked in.", blocks, whole=True, roomy=True)


def _laid_out(step: LayHands, world: World, role: Role, hand: Hand) -> Block:
    faces = {
        cell: Laid(card=step.hands[role][placed.card], turn=placed.turn).face
        for cell, placed in zip(CELLS[role], hand.placed, strict=True)
    }
    return Picture(_grid(step, world, faces), "Your three cards in the grid.")


def _grid(step: LayHands, world: World, faces: dict[str, Card]) -> Grid:
    card = step.hands["invader"][0]
    return Grid(faces, *step.selection.edges(world), (card.width, card.depth))
