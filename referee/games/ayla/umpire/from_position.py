"""Taking up a campaign that is already on the table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from typing import ClassVar

from referee.engine.events import TurnBegan
from referee.engine.narration import Say
from referee.engine.scene import Scene
from referee.engine.words import counted, sentence
from referee.engine.world import NEUTRAL
from referee.games.ayla.rules.movement import ToMove
from referee.games.ayla.rules.stands import MOST_STANDS, singular
from referee.games.ayla.rules.turn import Logistics, garrison, whole_turn
from referee.games.ayla.screens.view import scene_of
from referee.games.ayla.settings import KING, RANKS, WORST_UNREST
from referee.games.ayla.world import OUTLAWS, AylaWorld, Hung, Province, Steps, kingdoms
from referee.kit.painting import (
    LAND,
    Canvas,
    Fact,
    Finding,
    Kind,
    Layer,
    Number,
    Painting,
    Pick,
    Position,
    Several,
    Stack,
)

HUNG, ROAD, LAIR = "hung", "road", "the outlaws"
_PHASES = {phase: phase for phase in ("Income", "Spending", "Movement")}


def _stands(stack: Stack) -> list[str]:
    return sorted(kind for kind, count in stack.counts.items() if kind != LAIR for _ in range(count))


class AylaCanvas(Canvas[AylaWorld]):
    territory: ClassVar[tuple[str, str]] = ("province", "provinces")
    unpainted: ClassVar[str] = "Provinces that you leave alone are neutral, with their usual garrisons."

    def clear(self) -> None:
        self.world.provinces = {place: Province() for place in self.world.provinces}

    def palette(self) -> Sequence[Layer]:
        troops = [
            Kind(
                name,
                singular(name),
                name,
                t.icon,
                t.short if " " in name else sentence(name),
                most=MOST_STANDS,
            )
            for name, t in self.world.roster.troops.items()
        ]
        outlaws = Kind(LAIR, "all outlaws", icon="outlaw", short="Outlaws", role="mark", most=1)
        return [
            Layer(LAND, "Province", [*troops, outlaws]),
            Layer(
                HUNG,
                "Hung force",
                troops,
                "crossing",
                "move",
                prompt="Where did {name}'s force set out from?",
            ),
            Layer(ROAD, "Road", on="border", icon="road", prompt="Tap each border that has a road."),
        ]

    def others(self) -> dict[str, str]:
        return {NEUTRAL: "Neutral"}

    def holder(self, stack: Stack) -> str:
        return OUTLAWS if stack.count(LAIR) else stack.owner

    def facts(self, position: Position) -> Iterator[Fact]:
        settings, landed = self.world.settings, self.landed(position)
        lairs = {s.place: self.world.called(s.place) for s in position.on(LAND) if s.count(LAIR)}
        ranks = {str(rank): name for rank, name in enumerate(RANKS[:KING])}
        for seat in landed:
            yield self._home(position, seat)
            yield Pick(seat=seat, name="rank", label="Rank", options=ranks, usual="0", rule="20 22")
            yield Number(seat=seat, name="victories", label="Victories", most=999, rule="Y17")
            yield Number(seat=seat, name="gold", label="Gold", secret=settings.secrets, rule="Y23")
            if lairs:
                yield Several(
                    seat=seat,
                    name="lairs",
                    label="Outlaws in pay",
                    options=lairs,
                    one="band",
                    secret=settings.secrets,
                    rule="Y23",
                )
        yield self.turn()
        hint = "Play goes on from the start of this phase."
        yield Pick(name="phase", label="Phase", options=_PHASES, usual="Income", hint=hint)
        yield self.seat("first", "First this turn", landed, rule="Y40")
        if position.pick("phase") == "Movement":
            yield self.seat("mover", "To move now", landed, position.pick("first"))
        levels = {str(level): str(level) for level in range(1, WORST_UNREST + 1)}
        yield Pick(
            name="unrest", label="Unrest", options=levels, usual=str(settings.unrest_starts), rule="25"
        )

    def _home(self, position: Position, seat: str) -> Pick:
        """The kingdoms whose capitals they hold come first. With only one, that is taken to be it."""
        at, names = self.world.board.at, kingdoms(self.world.board)
        held = [at[p].continent for p, owner in position.holders().items() if owner == seat and at[p].capital]
        options = dict(sorted(names.items(), key=lambda pair: (pair[0] not in held, pair[1])))
        usual = held[0] if len(held) == 1 and held[0] in options else ""
        return Pick(seat=seat, name="home", label="Home kingdom", options=options, usual=usual, rule="7")

    def findings(self, position: Position) -> Iterator[Finding]:
        yield from self.the_landless(position, "Y19")
        on_border = Counter(stack.site for stack in position.on(HUNG))
        for stack in [*position.on(LAND), *position.on(HUNG)]:
            count, limit = len(_stands(stack)), self.world.settings.stacking
            if count > limit:
                text = f"{count} stands, where the limit is {limit}."
                yield self.at(stack, text, "17", impossible=count > MOST_STANDS)
            if stack.count(LAIR) and not count:
                yield self.at(stack, "the outlaws have no stands.", "Y22")
            if on_border[stack.site] > 1:
                yield self.at(stack, "only one force can be hung on a border.", "Y7")
            if stack.layer == HUNG and (fixed := self.world.roster.fixed.intersection(_stands(stack))):
                text = f"{min(fixed)} can't march, yet these are on a border."
                yield self.at(stack, text, "16", impossible=False)
        yield from self._of_the_players(position)
        yield from self.past_the_limit(position, self.world.settings.turn_limit, "Y28")

    def _of_the_players(self, position: Position) -> Iterator[Finding]:
        world, homes = self.world, dict[str, str]()
        for seat in self.landed(position):
            name, home = world.name(seat), position.pick(f"{seat}/home")
            if home and (rival := homes.setdefault(home, name)) != name:
                text = f"{world.kingdom_name(home)} can't be home to both {rival} and {name}."
                yield Finding(text, "7", fact=f"{seat}/home")
            rank, won = int(position.pick(f"{seat}/rank")), position.number(f"{seat}/victories")
            if rank and won < (needed := world.settings.rank_victories[rank - 1]):
                text = f"{name} has {counted(won, 'victory', 'victories')}, and {RANKS[rank]} takes {needed}."
                yield Finding(text, "22", impossible=False, fact=f"{seat}/victories")

    def lay(self, world: AylaWorld, position: Position) -> None:
        world.provinces = {place: Province(stands=garrison(world, place)) for place in world.board.at}
        for stack in position.on(LAND):
            stands, lair = _stands(stack)[:MOST_STANDS], bool(stack.count(LAIR))
            world.provinces[stack.place] = Province(owner=stack.owner, stands=stands, outlaws=lair)
        world.hung = {
            s.site: Hung(owner=s.owner, origin=s.place, target=s.towards, stands=_stands(s)[:MOST_STANDS])
            for s in position.on(HUNG)
        }
        world.roads = [stack.place for stack in position.on(ROAD)]

    def scene(self, world: AylaWorld) -> Scene:
        return scene_of(world)

    def go_on(self, position: Position, say: Say) -> Steps:
        world, landed = self.world, self.landed(position)
        for seat, realm in world.realms.items():
            realm.out, realm.gold = seat not in landed, position.number(f"{seat}/gold")
            realm.home = position.pick(f"{seat}/home")
            realm.ito = world.kingdom_name(realm.home).casefold() == "ito"
            realm.rank = int(position.pick(f"{seat}/rank") or 0)
            realm.victories = position.number(f"{seat}/victories")
            for lair in position.several(f"{seat}/lairs"):
                world.provinces[lair].sponsors.append(seat)
        world.turn, world.first = position.number("turn"), position.pick("first")
        world.unrest, world.phase = int(position.pick("unrest")), "Income"
        say(f"Turn {world.turn}. {world.name(world.first)} has the lead.", rule="Y40", event=TurnBegan())
        if position.pick("phase") == "Income":
            return whole_turn()
        rest = Logistics().run(world, say)
        if position.pick("phase") == "Spending":
            return rest
        return list(dropwhile(lambda step: step != ToMove(seat=position.pick("mover")), rest))


class FromPosition(Painting[AylaWorld], saved_as="ayla.FromPosition"):
    canvas: ClassVar[type[AylaCanvas]] = AylaCanvas
