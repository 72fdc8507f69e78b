"""Riding to a battle (28 to 32)."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Choices, Draft
from referee.engine.errors import RuleError, refusal_of
from referee.engine.events import Moved
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Arrow
from referee.engine.words import counted, sentence
from referee.engine.world import MOST_UNITS, Model
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.armies import piece_name
from referee.games.risk.rules.pieces import HALTED, Force, Piece, PieceId
from referee.games.risk.rules.routes import bridged, full_range, steps_to
from referee.games.risk.rules.sides import BattleStep, forecast
from referee.games.risk.rules.territory import deliver, tidy
from referee.games.risk.world import DEFENDER, Battle, RiskWorld


class Rider(Model):
    piece: PieceId
    halt: str = ""
    """Among equally short ways, where it should stop if it falls short (V35)."""


@dataclass(slots=True)
class Distant:
    """A piece with a way to the battle."""

    piece: Piece
    place: str
    far: dict[str, int]

    @property
    def steps(self) -> int:
        return self.far[self.place]


def _distant(world: RiskWorld, battle: Battle, side: int) -> list[Distant]:
    post = battle.posts[side]
    if post.role not in ("garrison", "raiders"):
        return []
    found = []
    ways: dict[bool, dict[str, int]] = {}
    for place, land in world.lands.items():
        if land.owner == post.owner and land.pieces and place != post.place and land.figures > 1:
            for piece in land.pieces:
                if piece.mounted:
                    hardy = piece.kind == "general"
                    if hardy not in ways:
                        ways[hardy] = steps_to(world, post.owner, post.place, through_cold=hardy)
                    if place in ways[hardy]:
                        found.append(Distant(piece, place, ways[hardy]))
    return sorted(found, key=lambda distant: distant.steps)


def on_call(world: RiskWorld, battle: Battle, side: int) -> list[Distant]:
    """Who could be named now, the nearest first."""
    once = world.settings.riders_answer_once
    return [
        distant
        for distant in _distant(world, battle, side)
        if distant.piece.id not in battle.riders and not (once and distant.piece.rode)
    ]


def all_who_can(world: RiskWorld, callable_: list[Distant]) -> list[Rider]:
    """As many as can go without emptying a territory."""
    spare = {distant.place: world.lands[distant.place].figures - 1 for distant in callable_}
    riders = []
    for distant in callable_:
        if spare[distant.place]:
            spare[distant.place] -= 1
            riders.append(Rider(piece=distant.piece.id))
    return riders


def legs(world: RiskWorld, owner: str, distant: Distant) -> dict[str, list[str]]:
    """Each place where one ride at full speed can end, by a shortest way, and that way (29, 32)."""
    ways: dict[str, list[str]] = {distant.place: []}
    for _ in range(min(full_range(world, distant.piece), distant.steps)):
        ways = {
            near: [*way, near]
            for place, way in ways.items()
            for near in world.board.neighbours[place]
            if distant.far.get(near) == distant.far[place] - 1 and bridged(world, owner, place, near)
        } or ways
    return ways


def check_riders(world: RiskWorld, battle: Battle, side: int, riders: list[Rider]) -> None:
    if not riders:
        return
    if not battle.exchanges:
        raise RuleError("30", "Riders set out only after the first exchange.")
    able = {distant.piece.id: distant for distant in on_call(world, battle, side)}
    leaving: dict[str, int] = {}
    for rider in riders:
        if (distant := able.pop(rider.piece, None)) is None:
            raise RuleError("V36", "That piece has ridden already, or has no friendly way to this battle.")
        if rider.halt and rider.halt not in legs(world, battle.posts[side].owner, distant):
            raise RuleError("29", "Riders go at full speed by a shortest way.")
        leaving[distant.place] = leaving.get(distant.place, 0) + 1
        if leaving[distant.place] >= world.lands[distant.place].figures:
            raise RuleError("6", f"One piece must stay in {world.called(distant.place)}.")


def ride(world: RiskWorld, battle: Battle, say: Say) -> None:
    """Every named rider goes as far as it can. Those that arrive fight in the next exchange."""
    for side, post in enumerate(battle.posts):
        for distant in _distant(world, battle, side):
            piece, home = distant.piece, world.lands[distant.place]
            if piece.id not in battle.riders or home.figures < 2:
                continue
            ways = legs(world, post.owner, distant)
            way = ways.get(battle.riders[piece.id]) or next(iter(ways.values()))
            there = world.force_in(post.owner, way[-1]) if way else None
            if there is None or there.worth + piece.strength > MOST_UNITS:
                continue
            home.remove(piece)
            piece.rode = True
            if world.settings.riders_answer_once:
                piece.spent = HALTED
            name, origin, halt = piece_name(piece), world.called(distant.place), world.called(way[-1])
            arrived = way[-1] == post.place
            text = f"{world.name(post.owner)}'s {name} rides from {origin} "
            text += f"into the battle in {halt}." if arrived else f"as far as {halt}."
            moved = Moved(owner=post.owner, origin=distant.place, target=way[-1], count=piece.strength)
            say(
                text,
                rule="29" if arrived else "32",
                event=moved,
                seats=[post.owner],
                places=[distant.place, way[-1]],
            )
            for place in way:
                deliver(world, post.owner, place, [piece], say)
            there.join(Force(pieces=[piece]))
            tidy(world, way[-1], say)
            if arrived:
                del battle.riders[piece.id]


def picked(callable_: list[Distant], draft: Draft) -> list[Rider]:
    halts = ((distant, draft.get(f"rider {distant.piece.id}")) for distant in callable_)
    return [Rider(piece=distant.piece.id, halt=halt) for distant, halt in halts if isinstance(halt, str)]


def _switched_on(world: RiskWorld, owner: str, riders: list[Distant]) -> Draft:
    return {f"rider {distant.piece.id}": next(iter(legs(world, owner, distant))) for distant in riders}


def rider_choices(world: RiskWorld, owner: str, callable_: list[Distant], draft: Draft) -> Block:
    """A switch for each piece, or one for each of its ways where it would fall short."""
    buttons = []
    for distant in callable_:
        name, ways = f"rider {distant.piece.id}", legs(world, owner, distant)
        exchanges = -(-distant.steps // full_range(world, distant.piece))
        for halt in list(ways)[:3]:
            on = draft.get(name) == halt
            soon = f"By {world.called(halt)}: {counted(exchanges, 'exchange')} away"
            buttons.append(
                Button(
                    f"{sentence(piece_name(distant.piece))}, {world.called(distant.place)}",
                    {name: None if on else halt},
                    detail="Arrives for the next exchange" if exchanges == 1 else soon,
                    icon="general" if distant.piece.kind == "general" else "cavalry",
                    selected=on,
                )
            )
    return Choices("Riders", buttons, 1)


class Summons(Model):
    riders: list[Rider] = Field(default=[], max_length=MOST_UNITS)
    again: Literal["next exchange", "next battle", "next turn"] = "next battle"
    """When to be asked again."""


class CallRiders(BattleStep, saved_as="risk.CallRiders"):
    """The defender's call. The attacker names riders when choosing to press on."""

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        if not (found := self.live(world)) or not on_call(world, found[0], DEFENDER):
            return {}
        return {"riders": Decision(world.asked(found[0].posts[DEFENDER].owner), "riders", Summons)}

    def routine(self, world: RiskWorld, key: str) -> Summons | None:
        battle = world.battles[self.battle]
        if world.orders_of(battle.posts[DEFENDER].owner).riders != "always":
            return None
        return Summons(riders=all_who_can(world, on_call(world, battle, DEFENDER)))

    def stand_in(self, world: RiskWorld, key: str) -> Summons:
        return Summons(again="next turn")

    def check(self, world: RiskWorld, key: str, answer: Summons) -> None:
        check_riders(world, world.battles[self.battle], DEFENDER, answer.riders)

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        battle, sides = self.in_hand(world)
        owner, callable_ = battle.posts[DEFENDER].owner, on_call(world, battle, DEFENDER)
        riders = picked(callable_, draft)
        send = Summons(riders=riders or all_who_can(world, callable_))
        later = [
            Button("After the next exchange", answer=Summons(again="next exchange")),
            Button("Not again this turn", answer=Summons(again="next turn")),
        ]
        sent, places = [rider.piece for rider in riders], {}
        for place in dict.fromkeys(distant.place for distant in callable_):
            here = [distant for distant in callable_ if distant.place == place]
            going = any(distant.piece.id in sent for distant in here)
            spare = here[: world.lands[place].figures - 1]
            edit = {f"rider {d.piece.id}": None for d in here} if going else _switched_on(world, owner, spare)
            places[place] = Button(world.called(place), edit, icon="cavalry", selected=going)
        return Form(
            f"Will you send riders to {world.called(battle.place)}?",
            [
                rider_choices(world, owner, callable_, draft),
                Choices("Or send none, and ask me", later, 2),
                forecast(world, battle, sides),
            ],
            [
                Button("No riders", answer=Summons()),
                Button(
                    f"Send {len(riders)}" if riders else "Send all",
                    answer=send,
                    refusal=refusal_of(check_riders, world, battle, DEFENDER, send.riders),
                    icon="cavalry",
                    tone="primary",
                ),
            ],
            rule="28 29 31 V34",
            places=places,
            chosen=[battle.place],
            arrows=[
                Arrow(d.place, battle.place, owner, dashed=True) for d in callable_ if d.piece.id in sent
            ],
        )

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        if not (battle := world.battles.get(self.battle)):
            return []
        summons: Summons = answers.get("riders", Summons())
        battle.riders |= {rider.piece: rider.halt for rider in summons.riders}
        battle.riders_settled = summons.again != "next exchange"
        if summons.again == "next turn":
            world.now.quiet.append(battle.posts[DEFENDER].owner)
        if battle.riders and self.live(world):
            ride(world, battle, say)
        return []
