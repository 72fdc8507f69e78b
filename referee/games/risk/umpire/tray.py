"""Any one battle, with no game set up. It runs on a four-territory board, by the steps of live play."""

from functools import cache
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from referee.boards.model import Board, Ocean, Territory
from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Choices, Draft, Group, Row
from referee.engine.errors import Refusal, refusal_of
from referee.engine.forms import Form, View, nudges
from referee.engine.narration import Say
from referee.engine.scene import Icon, border_id
from referee.engine.step import Step
from referee.engine.world import GM, Model
from referee.games.risk.rulebook import RULES
from referee.games.risk.rules.actions import Steps
from referee.games.risk.rules.attacks import LongShot
from referee.games.risk.rules.battle import open_battle
from referee.games.risk.rules.pieces import Force, Piece
from referee.games.risk.rules.sides import army, forecast, sides_of
from referee.games.risk.screens.paces import pace_actions
from referee.games.risk.settings import RiskSettings
from referee.games.risk.world import Battle, Land, Navy, Orders, Pace, Raiders, RiskWorld, Ship, post_of
from referee.kit.game import Game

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
    campaign: ClassVar[bool] = False

    def asked(self, owner: str) -> str:
        return GM

    def name(self, owner: str | None) -> str:
        return _SIDES.get(owner or "") or super().name(owner)

    def called(self, place: str) -> str:
        return "Sea lane" if "|" in place else super().called(place)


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


def _force(world: RiskWorld, fray: Fray, side: int) -> dict[str, Any]:
    allowed, settings = _TROOPS.get(fray.kind, (_ALL, _ALL))[side], world.settings
    troops = Troops(**{name: getattr(fray.armies[side], name) for name in allowed})
    if fray.kind == "chase":
        troops.cannon, troops.infantry = 1 - side, side
    full, rest = divmod(troops.cavalry, settings.cavalry_strength)
    pieces: list[Piece] = [
        world.new_piece("cavalry", n) for n in [settings.cavalry_strength] * full + [rest] if n
    ]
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


class Muster(Step[RiskWorld], saved_as="risk.Muster"):
    last: Fray = Fray()

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        return {"fray": Decision(GM, "battle", Fray)}

    def check(self, world: RiskWorld, key: str, answer: Fray) -> None:
        trial, battle = _trial(world, answer)
        if answer.kind == "long shot":
            if trial.lands[_FIELD].strength < 2:
                raise Refusal("A long shot needs a target with a strength of 2 or more.")
        elif not sides_of(trial, battle):
            raise Refusal(
                f"Each side needs {'a cannon' if answer.kind == 'gunnery' else 'something to fight with'}."
            )

    def _drafted(self, draft: Draft) -> Fray:
        armies = [
            {name: draft.get(f"{side} {name}", getattr(troops, name)) for name in _ALL}
            for side, troops in enumerate(self.last.armies)
        ]
        rest = {
            name: draft.get(name, getattr(self.last, name)) for name in ("kind", "ask_losses", "ask_general")
        }
        return Fray.model_validate({"armies": armies, **rest})

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        fray = self._drafted(draft)
        kinds = [Button(label, {"kind": kind}, selected=kind == fray.kind) for kind, label in _KINDS.items()]
        blocks: list[Block] = [Choices("Battle", kinds)]
        for side, (owner, name) in enumerate(_SIDES.items()):
            rows: list[Block] = [
                _row(fray, side, owner, kind) for kind in _TROOPS.get(fray.kind, (_ALL, _ALL))[side]
            ]
            title = name + (
                " (without the piece that stays)" if not side and fray.kind in ("land", "arctic") else ""
            )
            blocks += [Group(title, rows)] if rows else []
        refusal = refusal_of(self.check, world, key, fray)

        def offer(pace: Pace, label: str) -> Button:
            return Button(label, answer=fray.model_copy(update={"pace": pace}), refusal=refusal)

        actions, (trial, battle) = pace_actions(offer, 0, "Roll"), _trial(world, fray)
        if fray.kind in ("chase", "long shot"):
            del actions[0]
        elif sides := sides_of(trial, battle):
            blocks.append(forecast(trial, battle, sides))
        asks = {"ask_losses": "Who takes each hit", "ask_general": "Bonus or reroll"}
        switches = [
            Button(label, {f: not getattr(fray, f)}, selected=getattr(fray, f)) for f, label in asks.items()
        ]
        return Form("Set out the two sides.", [*blocks, Choices("Ask", switches, 2)], actions, "V37")

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        fray: Fray = answers["fray"]
        world.turn += 1
        battle = _lay_out(world, fray)
        if fray.kind == "long shot":
            return [LongShot(owner="red", origin=_HOME, target=battle.posts[1]), Muster(last=fray)]
        sides = sides_of(world, battle)
        assert sides
        if fray.kind != "chase":
            say(f"{_KINDS[fray.kind]}: {army(battle, sides[0])} against {army(battle, sides[1])}.")
        return [*open_battle(world, battle), Muster(last=fray)]


def _row(fray: Fray, side: int, owner: str, kind: str) -> Row:
    count, name = getattr(fray.armies[side], kind), f"{side} {kind}"
    label = {"infantry": "Ships" if fray.kind == "lane" else "Infantry"}.get(kind, kind.title())
    icons: dict[str, Icon] = {"Ships": "navy", "Cavalry": "cavalry", "Cannon": "cannon", "General": "general"}
    icon, keyed = icons.get(label, "infantry"), f"{_SIDES[owner]} {label.lower()}"
    if kind == "general":
        toggle = Button("Present", {name: 1 - count}, selected=bool(count), key=keyed, counts=False)
        return Row(label, icon=icon, buttons=[toggle])
    steps = nudges(count, _MOST[kind], (-1, 1) if kind == "cannon" else (-1, 1, 5))
    buttons = [Button(text, {name: n}, key=f"{keyed}/{text}") for text, n in steps.items()]
    return Row(
        label,
        str(count),
        "Strength: 1 for each figure or chip" if kind == "cavalry" else "",
        icon,
        buttons=buttons,
    )


def _view(world: RiskWorld, seat: str | None, look: Draft) -> View:
    crib: list[tuple[str, str, Icon, str]] = [
        ("Land", "Three dice against two, and one more for each cannon. Ties defend.", "swords", "V37"),
        ("Arctic", "The attacker has two dice and its cannon, and loses double.", "snow", "49 50"),
        (
            "Raiders",
            "A garrison's cannon attack with two dice each. Either side may retreat.",
            "cavalry",
            "35 V23",
        ),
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
