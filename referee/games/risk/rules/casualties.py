"""Who takes a hit: by standing order, or by the owner's choice (V8)."""

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Button, Choices, Draft
from referee.engine.errors import RuleError
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.words import counted, listed, sentence
from referee.engine.world import Model
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.armies import alike, describe, piece_icon
from referee.games.risk.rules.combat import Fallen, Ranks, next_victim, strike
from referee.games.risk.rules.pieces import INFANTRYMAN, Force, Piece, PieceId
from referee.games.risk.rules.sides import first_to_fall, ranks_of
from referee.games.risk.rules.territory import lose_reports, tidy
from referee.games.risk.world import Post, RiskWorld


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


def report_losses(world: RiskWorld, post: Post, force: Force | None, fallen: Fallen, say: Say) -> None:
    """Say which pieces took the hits, unless plain infantry took them all."""
    if not fallen or not say.listening:
        return
    owner, place = post.owner, post.place
    lose_reports(world, owner, place, fallen.get("report", 0), "67", say)
    if fallen.get("general"):
        text = f"{world.name(owner)}'s general falls in {world.called(place)}."
        say(text, depth="headline", rule="V57", seats=[owner], places=[place])
    if force is None or not force.figures or not fallen.keys() - {"infantry", "report"}:
        return
    names = {
        "infantry": ("infantry", "infantry"),
        "chip": ("cavalry chip", ""),
        "cavalry": ("cavalry figure", ""),
        "cannon": ("cannon", "cannon"),
        "general": ("general", ""),
    }
    gone = listed(counted(fallen[what], *name) for what, name in names.items() if what in fallen)
    text = f"{world.name(owner)}'s losses in {world.called(place)} are {gone}. That leaves {describe(force)}."
    say(text, depth="detail", rule="V8", seats=[owner], places=[place])


class Casualties(Step[RiskWorld], saved_as="risk.Casualties"):
    """Hits on one force, from a battle, the cold, a long shot or an intelligence coup."""

    post: Post
    count: int
    battle: int | None = None
    spares_general: bool = False
    fallen: Fallen = {}

    def _ranks(self, world: RiskWorld) -> Ranks | None:
        if self.battle is not None:
            battle = world.battles.get(self.battle)
            return ranks_of(world, battle, battle.posts.index(self.post)) if battle else None
        force = world.at(self.post)
        spared = force.all_of("general") if force and self.spares_general else []
        return Ranks(force, stay=spared[0].id if spared else None) if force else None

    def choices(self, world: RiskWorld) -> dict[str, Piece | None]:
        """One of each kind of piece that could take the next hit."""
        if not (ranks := self._ranks(world)):
            return {}
        plain: dict[str, Piece | None] = {"infantry": None} if ranks.infantry else {}
        return plain | {name: pieces[0] for name, pieces in alike(ranks.pieces).items()}

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        if not asks_owner(world, self.post.owner) or len(self.choices(world)) < 2:
            return {}
        ranks = self._ranks(world)
        if not ranks or ranks.strength <= self.count:
            return {}
        return {"hit": Decision(world.asked(self.post.owner), "losses", Hit)}

    def stand_in(self, world: RiskWorld, key: str) -> Hit:
        return Hit()

    def check(self, world: RiskWorld, key: str, answer: Hit) -> None:
        ranks = self._ranks(world)
        assert ranks
        able = [None, *(piece.id for piece in ranks.pieces), *([INFANTRYMAN] if ranks.infantry else [])]
        if answer.piece not in able:
            raise RuleError("V8", "That piece can't take this hit.")

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        buttons = [
            Button(
                sentence(name),
                answer=Hit(piece=piece.id if piece else INFANTRYMAN),
                icon=piece_icon(piece) if piece else "infantry",
                detail="Breaks into its crew" if piece and piece.kind == "cannon" else "",
            )
            for name, piece in self.choices(world).items()
        ]
        return Form(
            f"{counted(self.count, 'hit')} to take in {world.called(self.post.place)}. Who takes the next?",
            [Choices("Hit", buttons, 2)],
            [Button("The usual order", answer=Hit(), detail="Infantry, cavalry, cannon", tone="primary")],
            rule="V8",
            chosen=[self.post.place],
        )

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        if not (ranks := self._ranks(world)):
            return []
        battle = None if self.battle is None else world.battles[self.battle]
        fallen = battle.fallen[battle.posts.index(self.post)] if battle else self.fallen
        chosen = answers["hit"].piece if answers else None
        if chosen is not None:
            strike(ranks.force, ranks.force.find(chosen), fallen)
            self.count -= 1
        else:
            take_hits(world, ranks, self.count, fallen)
            self.count = 0
        if self.count:
            return [self]
        if not battle:
            report_losses(world, self.post, ranks.force, fallen, say)
            tidy(world, self.post.place, say)
        return []
