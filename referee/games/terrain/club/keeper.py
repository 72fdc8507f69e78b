"""What the club's cards and cupboard have to do with loans, undo, renaming, deleting and importing."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Any, ClassVar

from referee.club.losses import by_name
from referee.engine.dice import RandomSource
from referee.engine.step import Step
from referee.engine.words import counted
from referee.engine.world import Model, World
from referee.games.terrain.club import authors
from referee.games.terrain.club.card_sheets import set_up_sheet
from referee.games.terrain.club.fields import waiting_in
from referee.games.terrain.club.giving_back import check_cards_are_free
from referee.games.terrain.club.importing import cards_beside, cupboard_kept
from referee.games.terrain.club.loans import lend
from referee.games.terrain.club.pool import CARD, CUPBOARD, CardPool, Entry
from referee.games.terrain.rules.cards import Card
from referee.games.terrain.rules.claims import claims_in
from referee.games.terrain.rules.cupboard import Cupboard
from referee.games.terrain.rules.deal import Borrow, Deal
from referee.sitting.sitting import Sitting
from referee.store.club import Club
from referee.store.holdings import Holdings
from referee.store.journal import Journal
from referee.table.keepers import Exhibit, Keeper, Sheets


class _PoolCard(Model):
    card: Card
    torn: bool = False


class CardKeeper(Keeper):
    documents: ClassVar[Mapping[str, type[Model]]] = {CARD: _PoolCard, CUPBOARD: Cupboard}
    signed_noun = "terrain card"

    def lend(self, club: Club, game: str, world: World, step: Step[Any], rng: RandomSource) -> object:
        return lend(club, game, world, step, rng) if isinstance(step, Borrow | Deal) else None

    def check_undo(self, club: Club, journal: Journal, game: str, now: World, earlier: World) -> None:
        check_cards_are_free(club, journal, game, now, earlier)

    def signed_by(self, club: Club, name: str) -> list[str]:
        return authors.signed_by(club, name)

    def sign_over(self, club: Club, was: str, now: str, but: Collection[str] = ()) -> None:
        authors.sign_over(club, was, now, but)

    def lost_with(self, club: Club, game: str) -> list[str]:
        claims = club.claims()
        fought = claims_in(claims.pop(game, {})).fought
        elsewhere = {battle.card for other in claims.values() for battle in claims_in(other).fought}
        fields = list(
            {battle.card: battle.name for battle in fought if battle.card not in elsewhere}.values()
        )
        if not fields:
            return []
        cards = "its card" if len(fields) == 1 else "their cards"
        return [f"The gazetteer loses the {by_name('field', fields)}, and the pool gets {cards} back."]

    def lost_by_restoring(self, now: Holdings, then: Holdings) -> list[str]:
        said = []
        if named := [name for card, name in _fields(now).items() if card not in _fields(then)]:
            said.append(f"You lose the named {by_name('field', named)}.")
        if cards := now.of_kind(CARD).keys() - then.of_kind(CARD).keys():
            said.append(f"You lose {counted(len(cards), 'terrain card')}, added since.")
        if now.of_kind(CUPBOARD) != then.of_kind(CUPBOARD):
            said.append("You lose the changes to the cupboard.")
        return said

    def check_claims(self, claims: Mapping[str, Any]) -> None:
        claims_in(claims)

    def make_room(self, ours: Club, theirs: Club) -> list[str]:
        return [*cards_beside(ours, theirs), *cupboard_kept(ours, theirs)]

    def sheets(self, club: Club, sitting: Sitting) -> Sheets:
        return {
            f"Set-up sheet: {each.title}": partial(
                set_up_sheet, each.title, each.field, club.photo, each.briefing
            )
            for each in waiting_in(sitting)
        }

    def exhibits(self, club: Club, first: World, last: World) -> dict[str, list[Exhibit]]:
        claims = claims_in(last.claims)
        del claims.fought[: len(claims_in(first.claims).fought)]
        return {"Named fields": [_exhibit(entry) for entry in CardPool(club).gazetteer([claims])]}


def _fields(held: Holdings) -> dict[str, str]:
    """Each named field's name, by its card."""
    return {
        battle.card: battle.name for game in held.games.values() for battle in claims_in(game.claims).fought
    }


def _exhibit(entry: Entry) -> Exhibit:
    paragraphs = []
    for battle in entry.battles:
        ending = f"The day went to {battle.winner}." if battle.winner else "Neither gave way."
        paragraphs.append(f"{battle.south} met {battle.north} here. {ending}")
    return Exhibit(entry.laid.face, entry.place_name, entry.name, paragraphs)
