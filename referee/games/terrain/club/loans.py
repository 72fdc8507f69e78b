"""The club's answers when a game asks to borrow from it."""

from referee.engine.dice import RandomSource
from referee.engine.errors import Refusal
from referee.engine.world import World
from referee.games.terrain.club.pool import CardPool
from referee.games.terrain.rules.deal import Borrow, Deal, KnownField, Loan, Offer
from referee.store.club import Club


def lend(club: Club, game_id: str, world: World, step: Borrow | Deal, rng: RandomSource) -> Offer | Loan:
    pool = CardPool(club, rng)
    trouble = ""
    if isinstance(step, Borrow) and step.top_up:
        try:
            pool.generate()
        except Refusal as refusal:
            trouble = str(refusal)
    claims = pool.claims({game_id: world.claims})
    free, left_out = pool.unheld(claims)
    if isinstance(step, Deal):
        by_id = {card.id: card for card in free}
        return Loan(cards=[by_id[card] for card in step.drawn if card in by_id])
    cupboard, place = pool.cupboard, step.selection.place
    known = [KnownField(name=entry.name, laid=entry.laid) for entry in pool.gazetteer(claims, place) if place]
    return Offer(
        cards={card.id: f"Card {card.number}" for card in free},
        left_out=left_out,
        square=cupboard.width == cupboard.depth,
        measure=cupboard.measure,
        known=known,
        trouble=trouble,
    )
