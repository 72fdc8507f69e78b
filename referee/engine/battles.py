"""What a map game and the miniatures table tell each other about one battle."""

from typing import Generic, Literal

from referee.engine.events import BattleEnded
from referee.engine.narration import Say
from referee.engine.scene import Icon, Scene
from referee.engine.step import Step, W
from referee.engine.world import Model, Units

Side = Literal["invader", "defender"]


class Troops(Model):
    """One kind of thing that an army can lose."""

    id: str
    label: str
    count: int
    """The most that can be lost: units, hits or points of strength, as the label says."""
    icon: Icon = ""


class Army(Model):
    """One owner's force in a battle."""

    owner: str
    label: str
    side: Side | None
    """None where nobody invades, as in a clash or spoils; a toss then decides."""
    troops: list[Troops]
    strength: int
    """On one scale for the whole battle. The briefing's points are in proportion to it."""
    forces: str = ""
    """The army in the players' words, where a list of its troops would read badly."""
    retreats: dict[str, str] = {}
    """Where survivors may go if they lose: each choice's id and label. Empty if they can't leave."""
    usual_retreat: str | None = None
    """The one that the form suggests if it loses. Empty for no retreat, and None for the first."""
    chooses_in_a_draw: bool = True
    """False where the rules say who stays and who goes after a draw."""


class Briefing(Model):
    """What everybody is told of a battle before it is fought on the table."""

    title: str
    place: str
    """The territory, or border id, under which the field is remembered."""
    place_name: str
    locks: list[str]
    """Every place and border that must stay as it is until the result is in."""
    armies: list[Army]
    notes: list[str] = []
    """An ambush, the Arctic, a general present."""


class BattleResult(Model):
    """How a battle ended, as the GM typed it in."""

    winner: int | None
    """The index of the winning army, or None for a draw."""
    losses: list[dict[str, Units]]
    """For each army, in the briefing's order, how much of each of its troops was lost."""
    retreats: dict[int, str] = {}
    """The chosen retreat of each army that leaves, by its index."""

    def ending(self, briefing: Briefing) -> BattleEnded:
        """Its event, for a game whose troops are all points of strength."""
        ended = BattleEnded(place=briefing.place, strength=sum(army.strength for army in briefing.armies))
        best = None if self.winner is None else briefing.armies[self.winner]
        ended.winner = best.owner if best else None
        for army, losses in zip(briefing.armies, self.losses, strict=True):
            ended.losses[army.owner] = ended.losses.get(army.owner, 0) + sum(losses.values())
            if army.owner not in (ended.winner, *ended.allies, *ended.losers):
                beside_the_best = best and army.side and army.side == best.side
                (ended.allies if beside_the_best else ended.losers).append(army.owner)
        return ended


class Engagement(Step[W], Generic[W]):
    """A battle that can be settled away from the dice. `referee.games.miniatures` holds and calls it."""

    def briefing(self, world: W) -> Briefing:
        raise NotImplementedError

    def as_it_ends(self, world: W, result: BattleResult) -> BattleResult:
        """The result with the losses that the rules add, as when a beaten army can't get away.

        The preview, the log and `apply_result` are all given this one.
        """
        return result

    def check_result(self, world: W, result: BattleResult) -> None:
        """Raise `RuleError` if the game can't end a battle this way. Losses are already within range."""

    def apply_result(self, world: W, result: BattleResult, say: Say) -> list[Step[W]]:
        """Carry the result into the campaign. The preview calls this on a copy of the world."""
        raise NotImplementedError

    def scene(self, world: W) -> Scene:
        """The game's public map, from whose notes the preview says what each place ends up holding."""
        return Scene()

    def by_dice(self, world: W) -> list[Step[W]] | None:
        """The steps that roll this battle after all, if its table game is called off. Changes nothing.

        With None, a battle that is called off can only have its result typed in.
        """
        return None
