"""Taking up a game that is already on the table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar

from referee.engine.events import TurnBegan
from referee.engine.narration import Say
from referee.engine.scene import Scene
from referee.engine.words import listed
from referee.engine.world import MOST_UNITS, NEUTRAL
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.cards import deck_of
from referee.games.risk.rules.pieces import Piece
from referee.games.risk.rules.turn import StartTurn, begin_turn, rest_of_turn
from referee.games.risk.screens.scene import scene_of
from referee.games.risk.umpire.palette import (
    ATTACKED,
    CITY,
    ESCAPED,
    FRESH,
    GUN,
    HQ,
    INFANTRY,
    NAVY,
    RAIDERS,
    SHIP,
    SHIPS,
    Box,
    Figure,
    figures,
    palette,
)
from referee.games.risk.world import BorderGun, Land, Navy, Raiders, RiskWorld, Ship, TurnPhase, starting_with
from referee.kit.painting import (
    LAND,
    Canvas,
    Fact,
    Finding,
    Layer,
    Number,
    Painting,
    Pick,
    Position,
    Several,
    Stack,
)

_PHASES = {"reinforcement": "Reinforcement", "battle": "Battle", "fortification": "Fortification"}


class RiskCanvas(Canvas[RiskWorld]):
    turn_word: ClassVar[str] = "round"
    unpainted: ClassVar[str] = "The keypad is for infantry, and one is assumed if you give nothing."

    def palette(self) -> Sequence[Layer]:
        return list(palette(self.world.settings))

    def others(self) -> dict[str, str]:
        settings = self.world.settings
        # Nobody's land is painted only for what can be left lying in it.
        return {NEUTRAL: "Neutral"} | ({"": "Nobody"} if settings.cities or settings.forces else {})

    @cached_property
    def _figures(self) -> dict[str, Figure]:
        return figures(Box.of(self.world.settings))

    def _troops(self, stack: Stack) -> dict[Figure, int]:
        return {self._figures[kind]: n for kind, n in stack.counts.items() if kind in self._figures}

    def _held(self, stack: Stack) -> bool:
        return any(figure.state == "ready" for figure in self._troops(stack))

    def _generals(self, stack: Stack) -> int:
        return sum(count for figure, count in self._troops(stack).items() if figure.kind == "general")

    def holder(self, stack: Stack) -> str:
        return stack.owner if self._held(stack) else ""

    def _holders(self, position: Position) -> dict[str, str]:
        return {stack.place: stack.owner for stack in position.on(LAND) if self._held(stack)}

    def landed(self, position: Position) -> list[str]:
        holders = set(self._holders(position).values())
        return [seat for seat in self.world.seats if seat in holders]

    def facts(self, position: Position) -> Iterator[Fact]:
        world, settings, landed = self.world, self.world.settings, self.landed(position)
        cards = {id: card.name for id, card in sorted(deck_of(world).items(), key=lambda pair: pair[1].name)}
        for seat in landed:
            if settings.intelligence:
                yield Number(seat=seat, name="reports", label="Reports at HQ", most=999, rule="66 74")
            else:
                yield Several(seat=seat, name="cards", label="Cards", options=cards, one="card", secret=True)
            if settings.cities:
                held = position.pieces(seat)[CITY]
                hint = "Count those since lost, and none that was captured."
                yield Number(seat=seat, name="built", label="Cities built", usual=held, rule="V55", hint=hint)
        yield self.turn()
        yield self.seat("mover", "Whose turn", landed)
        hint = "Play goes on from the start of this phase. Reinforcement begins with income."
        yield Pick(name="phase", label="Phase", options=_PHASES, usual="reinforcement", rule="V3", hint=hint)
        yield self.seat("first", "First in each round", landed, rule="V95")
        if not settings.intelligence:
            yield Number(name="sets", label="Sets traded", most=999, rule="V91")
            yield Several(name="discards", label="Discard pile", options=cards, one="card", rule="V91")
            if position.pick("phase") == "fortification":
                yield Number(name="earned", label="Cards earned this turn", most=9, rule="V91")

    def findings(self, position: Position) -> Iterator[Finding]:
        yield from self.the_unpainted(position, "empty", "V49")
        yield from self.the_landless(position, "V10")
        holders = self._holders(position)
        for stack in position.stacks:
            if sum(figure.strength * n for figure, n in self._troops(stack).items()) > MOST_UNITS:
                yield self.at(stack, f"one place holds {MOST_UNITS:,} at most.", "")
        for stack in position.on(LAND):
            yield from self._of_land(stack)
        yield from self._of_raids(position, holders)
        yield from self._of_what_is_single(position)
        afloat = Counter((navy.site, navy.owner) for navy in position.on(NAVY))
        for navy in position.on(NAVY):
            if afloat[navy.site, navy.owner] > 1:
                yield self.at(navy, "a player has one navy on a lane, at one end of it.", "V74")
        for gun in position.on(GUN):
            if self.world.is_lane(gun.place, gun.towards) and not afloat[gun.site, gun.owner]:
                yield self.at(gun, "a cannon on a lane needs its owner's navy.", "V76", impossible=False)
        yield from self.past_the_limit(position, self.world.settings.round_limit, "V2")

    def _of_land(self, stack: Stack) -> Iterator[Finding]:
        if stack.owner and not self._held(stack):
            yield self.at(stack, "nothing there can hold it, so it is empty.", "V49", impossible=False)
        if not stack.owner and self._held(stack):
            yield self.at(stack, "those troops need an owner.", "V49")
        if stack.owner not in self.world.seats and (stack.count(HQ) or self._generals(stack)):
            yield self.at(stack, "only a player has an HQ or a general.", "1")

    def _of_raids(self, position: Position, holders: dict[str, str]) -> Iterator[Finding]:
        raids = Counter(stack.place for stack in position.on(RAIDERS))
        for stack in position.on(RAIDERS):
            if holders.get(stack.place, stack.owner) == stack.owner:
                yield self.at(stack, "raiders stand in land that somebody else holds.", "13")
            elif raids[stack.place] > 1:
                yield self.at(stack, "only one player can raid a territory.", "V30")

    def _of_what_is_single(self, position: Position) -> Iterator[Finding]:
        for seat in self.landed(position):
            name, theirs = self.world.name(seat), [s for s in position.stacks if s.owner == seat]
            generals = [stack for stack in theirs for _ in range(self._generals(stack))]
            headquarters = [stack for stack in theirs if stack.count(HQ)]
            ships = [stack for stack in theirs if stack.layer == SHIP]
            singles = ("general", generals, "56"), ("HQ", headquarters, "V67"), ("ship", ships, "V78")
            for what, stacks, rule in singles:
                if len(stacks) > 1:
                    where = listed(self.world.called(stack.site) for stack in stacks[:4])
                    text = f"{name} can have only one {what}, and has one each in {where}."
                    yield from (Finding(text, rule, stack=stack) for stack in stacks)
            if self.world.settings.headquarters and not headquarters:
                text = f"{name} has no HQ, and earns no reports until one is built."
                yield Finding(text, "72", impossible=False)
            if self.world.settings.generals and not generals:
                yield Finding(f"{name} has no general.", "61", impossible=False)

    def lay(self, world: RiskWorld, position: Position) -> None:
        world.lands = {place: Land() for place in world.lands}
        world.guns, world.navies, world.ships = [], {}, {}
        for stack in position.on(LAND):
            land = world.lands[stack.place] = Land(**self._force(world, stack), cities=stack.count(CITY))
            land.hq = stack.owner if stack.count(HQ) else ""
            land.owner = stack.owner if land.figures else ""
        for stack in position.on(RAIDERS):
            world.lands[stack.place].raiders = Raiders(
                **self._force(world, stack),
                established=not stack.count(FRESH),
                attacked=bool(stack.count(ATTACKED)),
            )
        for stack in position.on(GUN):
            for piece in self._pieces(world, stack):
                gun = BorderGun(owner=stack.owner, origin=stack.place, target=stack.towards, piece=piece)
                world.guns.append(gun)
        for stack in position.on(NAVY):
            navy = Navy(owner=stack.owner, infantry=stack.count(SHIPS), port=stack.place)
            world.navies.setdefault(stack.site, []).append(navy)
        for stack in position.on(SHIP):
            ship = Ship(**self._force(world, stack), ocean=stack.place, safe=stack.count(ESCAPED))
            world.ships[stack.owner] = ship

    def _force(self, world: RiskWorld, stack: Stack) -> dict[str, Any]:
        return {"owner": stack.owner, "infantry": stack.count(INFANTRY), "pieces": self._pieces(world, stack)}

    def _pieces(self, world: RiskWorld, stack: Stack) -> list[Piece]:
        return [
            Piece(id=world.new_id(), **figure._asdict())
            for figure, count in self._troops(stack).items()
            for _ in range(count if figure.id != INFANTRY else 0)
        ]

    def scene(self, world: RiskWorld) -> Scene:
        return scene_of(world)

    def go_on(self, position: Position, say: Say) -> Steps:
        world, mover = self.world, position.pick("mover")
        world.reserves = dict.fromkeys(world.seats, 0)
        for seat in world.living:
            world.confirmed[seat] = position.number(f"{seat}/reports")
            world.built[seat] = position.number(f"{seat}/built")
            if cards := position.several(f"{seat}/cards"):
                world.hands[seat] = cards
        world.confirmed[mover] += position.number("earned")
        world.sets_traded, world.discards = position.number("sets"), position.several("discards")
        world.order = starting_with(world.seats, position.pick("first"))
        world.turn = position.number("turn")
        say(f"Round {world.turn}.", depth="detail", event=TurnBegan())
        if position.pick("phase") == "reinforcement":
            return [StartTurn(seat=mover)]
        phase: TurnPhase = "battle" if position.pick("phase") == "battle" else "fortification"
        begin_turn(world, mover)
        world.now.phase, world.now.hauled = phase, phase == "fortification"
        world.now.frozen = phase == "fortification" or world.settings.cold_strikes == "before income"
        return rest_of_turn(world.settings, phase)


class FromPosition(Painting[RiskWorld], saved_as="risk.FromPosition"):
    canvas: ClassVar[type[RiskCanvas]] = RiskCanvas
