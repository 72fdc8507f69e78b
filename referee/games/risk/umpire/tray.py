"""Any one battle, with no game set up. It runs on a four-territory board, by the steps of live play."""

from functools import cache
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from referee.boards.model import Board, Ocean, Territory
from referee.engine.asks import Decision
from referee.engine.blocks import Block, Button, Choices, Draft, Group, Row
from referee.engine.errors import Refusal
from referee.engine.forms import Form, View
from referee.engine.narration import Say
from referee.engine.scene import border_id
from referee.engine.world import GM, Model
from referee.games.risk.rulebook import RULES
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.aspects.cannon import LongShot
from referee.games.risk.rules.battle import open_battle
from referee.games.risk.rules.commentary import army
from referee.games.risk.rules.pieces import Force
from referee.games.risk.rules.sides import sides_of
from referee.games.risk.screens.battle import forecast
from referee.games.risk.screens.inputs import Tallies, pace_actions, stored_as
from referee.games.risk.settings import RiskSettings
from referee.games.risk.world import (
    ATTACKER,
    DEFENDER,
    Battle,
    Land,
    Navy,
    Orders,
    Pace,
    Raiders,
    RiskWorld,
    Ship,
    post_of,
)
from referee.kit.game import Game
from referee.kit.inputs import pick_one, stepper, toggle
from referee.kit.page import Page, button
from referee.kit.steps import Decide

Kind = Literal["land", "arctic", "on raiders", "by raiders", "lane", "gunnery", "chase", "long shot"]
_KINDS: dict[Kind, str] = {
    "land": "Land",
    "arctic": "Arctic",
    "on raiders": "Against raiders",
    "by raiders": "By raiders",
    "lane": "Sea lane",
    "gunnery": "Warships",
    "chase": "Escape",
    "long shot": "Long shot",
}
_SIDES = {"red": "Attacker", "blue": "Defender"}
_HOME, _FIELD, _ICE, _REAR, _SEA, _OFFING = "home", "field", "ice", "rear", "sea", "offing"
_MOST = {"infantry": 999, "cavalry": 500, "cannon": 50, "general": 1}
_ALL, _MOUNTED, _GUNS = tuple(_MOST), ("cavalry", "general"), ("cannon", "general")
_TROOPS: dict[Kind, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "on raiders": (_ALL, _MOUNTED),
    "by raiders": (_MOUNTED, _ALL),
    "lane": (("infantry",), ("infantry",)),
    "gunnery": (_GUNS, _GUNS),
    "chase": (("general",), ("general",)),
    "long shot": ((), _ALL),
}
"""What each side can have, where that isn't everything."""


@cache
def _board() -> Board:
    names = {_HOME: "Attacker's land", _FIELD: "Defender's land", _ICE: "Arctic land", _REAR: "The rear"}
    territories = [
        Territory(id=id, name=name, x=0, y=0, neighbours=[n for n in names if n != id], arctic=id == _ICE)
        for id, name in names.items()
    ]
    oceans = [Ocean(id=_SEA, name="open sea", x=0, y=0), Ocean(id=_OFFING, name="next ocean", x=0, y=0)]
    return Board(name="Dice tray", width=1, height=1, territories=territories, oceans=oceans)


class TrayWorld(RiskWorld):
    board: Board = Field(default_factory=_board, exclude=True, repr=False)
    on_a_map: ClassVar[bool] = False

    def asked(self, owner: str) -> str:
        return GM

    def name(self, owner: str | None) -> str:
        return _SIDES.get(owner or "") or super().name(owner)

    def called(self, place: str) -> str:
        return "Sea lane" if place in self.navies else super().called(place)


class Troops(Model):
    infantry: Annotated[int, Field(ge=0, le=_MOST["infantry"])] = 0
    cavalry: Annotated[int, Field(ge=0, le=_MOST["cavalry"])] = 0
    """Horsemen: figures and chips together."""
    cannon: Annotated[int, Field(ge=0, le=_MOST["cannon"])] = 0
    general: Annotated[int, Field(ge=0, le=1)] = 0


class Fray(Model):
    kind: Kind = "land"
    armies: tuple[Troops, Troops] = (Troops(infantry=3), Troops(infantry=2))
    pace: Literal["once", "on"] = "once"
    ask_losses: bool = False
    ask_general: bool = False


class MusterDraft(Tallies):
    """Whatever is untouched is as in the last battle."""

    kind: Kind | None = None
    ask_losses: bool | None = None
    ask_general: bool | None = None


def _troops(fray: Fray, side: int) -> dict[str, int]:
    """Those of an army that its side can have in this kind of battle."""
    allowed = _TROOPS.get(fray.kind, (_ALL, _ALL))[side]
    return {kind: count for kind, count in fray.armies[side] if kind in allowed}


def _force(world: RiskWorld, fray: Fray, side: int) -> dict[str, Any]:
    troops, settings = Troops(**_troops(fray, side)), world.settings
    if fray.kind == "chase":
        # A warship needs a gun, and a transport a passenger.
        troops.cannon, troops.infantry = (1, 0) if side == ATTACKER else (0, 1)
    full, rest = divmod(troops.cavalry, settings.cavalry_strength)
    pieces = [world.new_piece("cavalry", n) for n in [settings.cavalry_strength] * full + [rest] if n]
    pieces += [world.new_piece("cannon", settings.cannon_strength) for _ in range(troops.cannon)]
    pieces += [world.new_piece("general") for _ in range(troops.general)]
    return {"owner": list(_SIDES)[side], "infantry": troops.infantry, "pieces": pieces}


def _lay_out(world: RiskWorld, fray: Fray) -> Battle:
    attack, defence = (_force(world, fray, side) for side in (0, 1))
    world.lands = {place: Land(owner=owner, infantry=1) for place, owner in ((_HOME, "red"), (_REAR, "blue"))}
    world.lands |= {_FIELD: Land(), _ICE: Land()}
    world.ships, world.navies, world.battles = {}, {}, {}
    orders = Orders(
        losses="ask" if fray.ask_losses else "infantry",
        general="ask" if fray.ask_general else "bonus",
        riders="never",
    )
    world.orders = dict.fromkeys(_SIDES, orders)
    forces: list[Force]
    if fray.kind in ("gunnery", "chase"):
        ships = [Ship(**each, ocean=_SEA, came_from=_OFFING) for each in (attack, defence)]
        world.ships = {ship.owner: ship for ship in ships}
        return Battle(kind=fray.kind, posts=[post_of(ship, _SEA) for ship in ships], pace=fray.pace)
    if fray.kind == "lane":
        lane = border_id(_HOME, _FIELD)
        world.navies[lane] = [Navy(**attack, port=_HOME), Navy(**defence, port=_FIELD)]
        return Battle(kind="lane", posts=[post_of(navy, lane) for navy in world.navies[lane]], pace=fray.pace)
    if fray.kind in ("on raiders", "by raiders"):
        garrison, raiders = (attack, defence) if fray.kind == "on raiders" else (defence, attack)
        land = world.lands[_FIELD] = Land(**garrison, raiders=(party := Raiders(**raiders)))
        forces = [land, party] if fray.kind == "on raiders" else [party, land]
        return Battle(kind="inside", posts=[post_of(force, _FIELD) for force in forces], pace=fray.pace)
    target = _ICE if fray.kind == "arctic" else _FIELD
    world.lands |= {_HOME: Land(**attack), target: Land(**defence)}
    return Battle(kind="land", posts=[post_of(world.lands[p], p) for p in (_HOME, target)], pace=fray.pace)


def _trial(world: RiskWorld, fray: Fray) -> tuple[RiskWorld, Battle]:
    trial = world.model_copy()
    return trial, _lay_out(trial, fray)


class Muster(Decide[RiskWorld, Fray], saved_as="risk.Muster"):
    key = "fray"
    last: Fray = Fray()

    def ask(self, world: RiskWorld) -> Decision:
        return self.decision(GM, "battle")

    def check_answer(self, world: RiskWorld, answer: Fray) -> None:
        trial, battle = _trial(world, answer)
        if answer.kind == "long shot":
            if trial.lands[_FIELD].strength < 2:
                raise Refusal("A long shot needs a target with a strength of 2 or more.")
        elif not sides_of(trial, battle):
            needed = "a cannon" if answer.kind == "gunnery" else "something to fight with"
            raise Refusal(f"Each side needs {needed}.")

    def carry_out(self, world: RiskWorld, answer: Fray, say: Say) -> Steps:
        world.turn += 1
        battle = _lay_out(world, answer)
        if answer.kind == "long shot":
            return [LongShot(owner="red", origin=_HOME, target=battle.posts[DEFENDER]), Muster(last=answer)]
        sides = sides_of(world, battle)
        assert sides
        if answer.kind != "chase":
            say(f"{_KINDS[answer.kind]}: {army(battle, sides[0])} against {army(battle, sides[1])}.")
        return [*open_battle(world, battle), Muster(last=answer)]

    def show(self, world: RiskWorld, page: Page[Fray, MusterDraft]) -> Form:
        attack, defence = (
            Troops(**{kind: page.draft.tally(f"{side} {kind}", count, _MOST[kind]) for kind, count in troops})
            for side, troops in enumerate(self.last.armies)
        )
        choices = page.draft.model_dump(include=set(MusterDraft.model_fields), exclude_none=True)
        fray = self.last.model_copy(update={"armies": (attack, defence), **choices})
        blocks: list[Block] = [pick_one("Battle", _KINDS, fray.kind, page.sets("kind"))]
        for side, name in enumerate(_SIDES.values()):
            one_stays = side == ATTACKER and fray.kind in ("land", "arctic")
            note = " (without the piece that stays)" if one_stays else ""
            if troops := _troops(fray, side):
                blocks.append(Group(name + note, [_row(fray, side, name, *each) for each in troops.items()]))

        def offer(pace: Pace, label: str) -> Button:
            return page.submit_if_legal(label, fray.model_copy(update={"pace": pace}))

        actions = pace_actions(offer, 0, "Roll")
        trial, battle = _trial(world, fray)
        if fray.kind in ("chase", "long shot"):
            del actions[0]
        elif sides := sides_of(trial, battle):
            blocks.append(forecast(trial, battle, sides))
        switches = [
            toggle("Who takes each hit", fray.ask_losses, page.sets("ask_losses")),
            toggle("Bonus or reroll", fray.ask_general, page.sets("ask_general")),
        ]
        return Form("Set out the two sides.", [*blocks, Choices("Ask", switches, 2)], actions, "V37")


def _row(fray: Fray, side: int, whose: str, kind: str, count: int) -> Row:
    label, icon = ("Ships", "navy") if fray.kind == "lane" else (kind.title(), kind)
    to, name = stored_as(f"{side} {kind}"), f"{whose} {label.lower()}"
    if kind == "general":
        present = button("Present", to(1 - count), selected=bool(count), key=name, counts=False)
        return Row(label, icon=icon, buttons=[present])
    steps = stepper(count, to, most=_MOST[kind], by=(-1, 1) if kind == "cannon" else (-1, 1, 5), name=name)
    detail = "Strength: 1 for each figure or chip" if kind == "cavalry" else ""
    return Row(label, str(count), detail, icon, buttons=steps)


def _view(world: RiskWorld, seat: str | None, look: Draft) -> View:
    crib = [
        ("Land", "Three dice against two, and one more for each cannon. Ties defend.", "swords", "V37"),
        ("Arctic", "The attacker has two dice and its cannon, and loses double.", "snow", "49 50"),
        ("Raiders", "A garrison's guns attack with two dice each. Either may retreat.", "cavalry", "35 V23"),
        ("Sea lane", "A die for each ship, up to three against two.", "navy", "V75"),
        ("Warships", "A die for each cannon, until one side has none.", "warship", "96 97"),
        ("Escape", "The warship's die against the transport's. A tie is rolled again.", "transport", "90"),
        ("Long shot", "One die against one, at no risk to the gun.", "cannon", "V40"),
    ]
    rows: list[Block] = [Row(label, detail=how, icon=icon, rule=rule) for label, how, icon, rule in crib]
    return View("One battle, with no game", panels=[Group("How each is fought", rows)])


TOOLS: list[Game[Any]] = [
    Game(
        name="risk/battle",
        title="Risk battle",
        blurb="Mixed armies, generals, the Arctic, raids, lanes and ships",
        icon="swords",
        world=TrayWorld,
        start=lambda setup: (TrayWorld(players=[], settings=RiskSettings(), lands={}), [Muster()]),
        view=_view,
        rules=RULES,
    )
]
