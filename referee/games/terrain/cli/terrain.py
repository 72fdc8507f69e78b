"""`referee terrain`: generate a deck of terrain cards."""

import json
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Annotated, Any

import typer

from referee.cli.data_folder import existing_table
from referee.cli.printing import JsonOption
from referee.engine.errors import Refusal
from referee.engine.world import COLOURS
from referee.games.terrain.rules.cards import MOST_PIECES, Card
from referee.games.terrain.rules.cupboard import Cupboard
from referee.games.terrain.rules.generator import generate_deck

terrain = typer.Typer(help="Terrain cards.")


@terrain.command()
def deck(
    players: Annotated[int, typer.Option(help="Each gets two cards for every count of pieces.")] = 2,
    least: Annotated[int | None, typer.Option("--min", help="The fewest pieces (usually 3).")] = None,
    most: Annotated[int | None, typer.Option("--max", help="The most pieces (usually 8).")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same deck.")] = None,
    data: Annotated[Path | None, typer.Option(help="Use the cupboard in this data folder.")] = None,
    sheet: Annotated[
        Path | None, typer.Option("--print", help="Write index cards to this HTML file.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Generate fair and lopsided cards in pairs. The club's pool is left as it is."""
    if not 1 <= players <= len(COLOURS):
        raise Refusal(f"A deck is for 1 to {len(COLOURS)} players, not {players}.")
    cupboard = _club_cupboard(data) if data else Cupboard()
    least, most = cupboard.least if least is None else least, cupboard.most if most is None else most
    for option, count in (("--min", least), ("--max", most)):
        if not 1 <= count <= MOST_PIECES:
            raise Refusal(f"A card has 1 to {MOST_PIECES} pieces, so {option} can't be {count}.")
    if least > most:
        raise Refusal(f"--min ({least}) is above --max ({most}).")
    rng = Random(seed)
    cards = generate_deck(cupboard.model_copy(update={"least": least, "most": most}), players, rng)
    # Numbered at random, or a printed card's number would tell whether it is fair.
    for card, number in zip(cards, rng.sample(range(1, len(cards) + 1), len(cards)), strict=True):
        card.number = number
    in_order = sorted(cards, key=lambda card: card.number)
    if sheet:
        from referee.games.terrain.club.card_sheets import index_cards

        sheet.write_text(index_cards(in_order, lambda photo: b""), encoding="utf-8")
    if as_json:
        table = {"width": cupboard.width, "depth": cupboard.depth, "unit": "inches"}
        print(json.dumps({"table": table, "cards": [_described(card) for card in cards]}))
        return
    print(f"{len(cards)} cards for a table of {cupboard.table}.")
    for card in in_order:
        leaning = f"favours {card.favours}" if card.favours else "fair"
        print(f"{card.number:>3}  {leaning:<13}  {card.contents}")


def _described(card: Card) -> dict[str, Any]:
    return card.model_dump(mode="json", include={"number", "pieces", "roads", "bridges", "favours"})


def _club_cupboard(folder: Path) -> Cupboard:
    from referee.games.terrain.club.pool import CardPool

    with closing(existing_table(folder)) as table:
        return CardPool(table.club).cupboard
