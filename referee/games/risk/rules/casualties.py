"""Who takes a hit: by standing order, or by the owner's choice (V8)."""

from referee.engine.asks import Decision
from referee.engine.errors import RuleError
from referee.engine.narration import Say
from referee.engine.world import Model
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.armies import one_of_each
from referee.games.risk.rules.combat import Fallen, Ranks, next_victim, strike
from referee.games.risk.rules.commentary import tell_losses
from referee.games.risk.rules.pieces import Piece, PieceId
from referee.games.risk.rules.sides import first_to_fall, ranks_of
from referee.games.risk.rules.territory import tidy
from referee.games.risk.world import Post, RiskWorld
from referee.kit.steps import Decide


class Hit(Model):
    piece: PieceId | None = None
    """Who takes the next hit. None leaves all the rest to the usual order."""


def asks_owner(world: RiskWorld, owner: str) -> bool:
    return world.settings.owner_picks_losses and world.orders_of(owner).losses == "ask"


def take_hits(world: RiskWorld, ranks: Ranks, count: int, fallen: Fallen) -> None:
    """By standing order, one hit at a time."""
    first = first_to_fall(world, ranks.force.owner)
    for _ in range(min(count, ranks.strength)):
        strike(ranks.force, next_victim(ranks, first), fallen)


class Casualties(Decide[RiskWorld, Hit], saved_as="risk.Casualties"):
    """Hits on one force, from a battle, the cold, a long shot or an intelligence coup."""

    key = "hit"
    post: Post
    count: int
    battle: int | None = None
    spares_general: bool = False
    fallen: Fallen = {}

    def ranks(self, world: RiskWorld) -> Ranks:
        """Those who can be hit."""
        if self.battle is not None:
            battle = world.battles[self.battle]
            ranks = ranks_of(world, battle, battle.posts.index(self.post))
            assert ranks
            return ranks
        force = world.at(self.post)
        assert force
        spared = force.all_of("general") if self.spares_general else []
        return Ranks(force, stay=spared[0].id if spared else None)

    def choices(self, world: RiskWorld) -> dict[str, Piece]:
        return one_of_each(self.ranks(world).as_force())

    def applies(self, world: RiskWorld) -> bool:
        return world.at(self.post) is not None and self.battle in (None, *world.battles)

    def ask(self, world: RiskWorld) -> Decision:
        return self.decision(world.asked(self.post.owner), "losses")

    def standing_order(self, world: RiskWorld) -> Hit | None:
        if not asks_owner(world, self.post.owner) or self.ranks(world).strength <= self.count:
            return Hit()
        return Hit() if len(self.choices(world)) < 2 else None

    def if_absent(self, world: RiskWorld) -> Hit:
        return Hit()

    def check_answer(self, world: RiskWorld, answer: Hit) -> None:
        if answer.piece is not None and not self.ranks(world).as_force().has_ready(answer.piece):
            raise RuleError("V8", "That piece can't take this hit.")

    def carry_out(self, world: RiskWorld, answer: Hit, say: Say) -> Steps:
        ranks = self.ranks(world)
        battle = None if self.battle is None else world.battles[self.battle]
        fallen = battle.fallen[battle.posts.index(self.post)] if battle else self.fallen
        if answer.piece is None:
            take_hits(world, ranks, self.count, fallen)
        else:
            strike(ranks.force, ranks.force.find(answer.piece), fallen)
            self.count -= 1
            if self.count:
                return [self]
        if not battle:
            tell_losses(world, self.post, ranks.force, fallen, say)
            tidy(world, self.post.place, say)
        return []
