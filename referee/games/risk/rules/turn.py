"""A round, and a player's turn within it (V3)."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from referee.engine.asks import Answers
from referee.engine.blocks import Draft
from referee.engine.errors import RuleError
from referee.engine.events import Lost, Noted, Paid, TurnBegan
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.words import counted
from referee.engine.world import MOST_UNITS
from referee.games.risk.rules.actions import Action, Done, Phase, Steps
from referee.games.risk.rules.aspects.cavalry import Regroup
from referee.games.risk.rules.aspects.intelligence import Trade
from referee.games.risk.rules.aspects.raids import Raid
from referee.games.risk.rules.aspects.ships import Hunt, Load, Sail, Unload, give_battle
from referee.games.risk.rules.attacks import Attack, Bombard, LaneAttack
from referee.games.risk.rules.cards import MUST_TRADE_AT, DrawCards, TradeSets
from referee.games.risk.rules.casualties import Casualties
from referee.games.risk.rules.fortification import HandOn, Move, TipGun, guns_arrive
from referee.games.risk.rules.income import income_of
from referee.games.risk.rules.reinforcement import (
    BuildCity,
    LaunchNavy,
    Promote,
    RebuildHQ,
    Recruit,
    SwitchEnds,
    TradeUp,
    open_to_troops,
)
from referee.games.risk.rules.reminders import reminders
from referee.games.risk.rules.territory import declare, leaders
from referee.games.risk.screens.attacking import battle_form
from referee.games.risk.screens.fortifying import fortification_form
from referee.games.risk.screens.reinforcing import reinforcement_form
from referee.games.risk.settings import RiskSettings
from referee.games.risk.world import RiskWorld, Turn, TurnPhase, post_of

_BY_VERB = Field(discriminator="do")


class NewRound(Step[RiskWorld], saved_as="risk.NewRound"):
    def waits(self, world: RiskWorld) -> bool:
        return bool(world.parked)

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        living = [seat for seat in world.order if world.alive(seat)]
        if len(living) <= 1:
            declare(world, living, "as the last player standing", say)
        elif 0 < world.settings.round_limit <= world.turn:
            declare(world, leaders(world), f"with the most land after {counted(world.turn, 'round')}", say)
        else:
            world.turn += 1
            last = ", the last" if world.turn == world.settings.round_limit else ""
            say(f"Round {world.turn}{last}.", event=TurnBegan(), depth="detail")
            return [StartTurn(seat=living[0])]
        return []


class StartTurn(Step[RiskWorld], saved_as="risk.StartTurn"):
    seat: str

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        begin_turn(world, self.seat)
        early: Steps = [Attrition()] if world.settings.cold_strikes == "before income" else []
        return [*early, Collect(), *rest_of_turn(world.settings, "reinforcement")]


def begin_turn(world: RiskWorld, seat: str) -> None:
    world.now = Turn(seat=seat, phase="reinforcement")
    world.set_aside = {}
    for place, force in world.forces():
        if force.marched:
            force.marched = 0
        for piece in force.pieces:
            if piece.spent or piece.rode or piece.fired or piece.travelled:
                # A gun that fired long stays out of a battle that is still on the table (V41).
                piece.fired = piece.fired if world.locked(place) else ""
                piece.spent, piece.rode, piece.travelled = 0, False, False
            if piece.state in ("captured", "limbered") and force.owner == seat:
                piece.state = "ready" if piece.state == "captured" else "unlimbering"
    for land in world.lands.values():
        # Neutrals have no turn to wait for (V97).
        if land.raiders and seat == (land.owner if world.plays(land.owner) else land.raiders.owner):
            land.raiders.established = True


def rest_of_turn(settings: RiskSettings, phase: TurnPhase) -> Steps:
    """The steps from the start of a phase to the end of the turn."""
    steps: Steps = [Fortify(), EndTurn()]
    if phase != "fortification":
        cold: Steps = [Attrition()] if settings.cold_strikes == "after battle" else []
        steps = [Battles(), *cold, Haul(), *steps]
    return [TradeSets(), Reinforce(), *steps] if phase == "reinforcement" else steps


class Collect(Step[RiskWorld], saved_as="risk.Collect"):
    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        seat = world.now.seat
        if not world.alive(seat):
            return []
        income = income_of(world, seat)
        world.now.points = min(MOST_UNITS, income.points)
        text = f"{world.name(seat)}'s turn: {counted(income.points, 'point')} to spend."
        paid = Paid(payee=seat, amount=income.points, purpose="income")
        say(text, rule="V1", why=income.why, event=paid, seats=[seat])
        for note in reminders(world, seat) if say.listening else ():
            say(note.text, to=seat, rule=note.rule, event=Noted(kind="reminder"))
        return []


class Reinforce(Phase, saved_as="risk.Reinforce"):
    what: ClassVar[str] = "reinforcements"
    actions: ClassVar[Any] = Annotated[
        Recruit
        | TradeUp
        | BuildCity
        | Promote
        | RebuildHQ
        | LaunchNavy
        | SwitchEnds
        | Trade
        | Regroup
        | Done,
        _BY_VERB,
    ]

    def routine(self, world: RiskWorld, key: str) -> Done | None:
        """With nothing to spend, trade, rebuild or launch, there is nothing to ask."""
        settings, now = world.settings, world.now
        if now.points or now.levy or settings.sea or settings.trading_up:
            return None
        can_trade = settings.intelligence and world.confirmed.get(now.seat, 0) >= settings.reports_per_trade
        free_general = settings.generals and not settings.general_price
        homeless = settings.headquarters and not world.hq_of(now.seat)
        return None if can_trade or homeless or free_general else Done()

    def stand_in(self, world: RiskWorld, key: str) -> Action:
        if not (places := _unspent(world)):
            return Done()
        weakest = min(places, key=lambda place: (world.cold(place), world.lands[place].worth))
        room = MOST_UNITS - world.lands[weakest].worth
        return Recruit(place=weakest, count=min(room, world.now.points + world.now.levy))

    def check(self, world: RiskWorld, key: str, answer: Action) -> None:
        if isinstance(answer, Done) and _unspent(world):
            raise RuleError(
                "V6", f"Points can't be saved. Spend your last {world.now.points + world.now.levy}."
            )
        answer.check(world)

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        return reinforcement_form(world, {"at": self.at} | draft, finished=not _unspent(world))

    def close(self, world: RiskWorld, say: Say) -> Steps:
        world.now.points = world.now.levy = 0
        world.now.phase = "battle"
        return []


def _unspent(world: RiskWorld) -> list[str]:
    """Where the points that are left could go."""
    if not world.now.points and not world.now.levy:
        return []
    return [place for place in open_to_troops(world, world.now.seat) if world.lands[place].worth < MOST_UNITS]


class Battles(Phase, saved_as="risk.Battles"):
    what: ClassVar[str] = "attacks"
    actions: ClassVar[Any] = Annotated[
        Attack | LaneAttack | Bombard | Hunt | Raid | Move | Regroup | Done, _BY_VERB
    ]

    def _overfull(self, world: RiskWorld) -> bool:
        """A classic hand that a conquest has swollen past five is traded down at once (V91)."""
        return len(world.hands.get(world.now.seat, ())) > MUST_TRADE_AT

    def asks(self, world: RiskWorld) -> dict[str, Any]:
        return {} if self._overfull(world) else super().asks(world)

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        return battle_form(world, {"origin": self.at} | draft)

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        if self._overfull(world):
            return [TradeSets(only_if_forced=True), Reinforce(), self]
        return super().resolve(world, answers, say)


class Attrition(Step[RiskWorld], saved_as="risk.Attrition"):
    """The cold takes its toll of each Arctic garrison, once in its owner's turn (42, V47, V48)."""

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        seat, toll = world.now.seat, world.settings.attrition
        if not world.settings.arctic or not toll or world.now.frozen:
            return []
        world.now.frozen = True
        places = [place for place in world.held_by(seat) if world.cold(place) and not world.locked(place)]
        for place in places:
            lost = Lost(owner=seat, place=place, count=min(toll, world.lands[place].strength))
            text = f"The cold takes {lost.count} from {world.called(place)}."
            say(text, rule="42", event=lost, seats=[seat], places=[place])
        return [Casualties(post=post_of(world.lands[place], place), count=toll) for place in places]


class Haul(Step[RiskWorld], saved_as="risk.Haul"):
    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        world.now.phase = "fortification"
        if not world.now.hauled:
            world.now.hauled = True
            guns_arrive(world, say)
        return []


class Fortify(Phase, saved_as="risk.Fortify"):
    what: ClassVar[str] = "moves"
    actions: ClassVar[Any] = Annotated[
        Move | TipGun | HandOn | Load | Unload | Sail | Regroup | Done, _BY_VERB
    ]

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        return fortification_form(world, {"origin": self.at} | draft)

    def close(self, world: RiskWorld, say: Say) -> Steps:
        return give_battle(world, say)


class EndTurn(Step[RiskWorld], saved_as="risk.EndTurn"):
    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        seat = world.now.seat
        for land in world.lands.values():
            if land.raiders and land.raiders.owner == seat:
                land.raiders.attacked = False
            if land.owner == seat:
                for piece in land.pieces:
                    if piece.state == "unlimbering":
                        piece.state = "ready"
        if (ship := world.ships.get(seat)) and ship.safe:
            ship.safe -= 1
        say(f"{world.name(seat)} ends the turn.", seats=[seat])
        owed = [] if world.settings.intelligence else [s for s in world.order if world.confirmed.get(s)]
        return [*(DrawCards(seat=each) for each in owed), NextPlayer()]


class NextPlayer(Step[RiskWorld], saved_as="risk.NextPlayer"):
    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        later = world.order[world.order.index(world.now.seat) + 1 :]
        following = next((seat for seat in later if world.alive(seat)), None)
        return [StartTurn(seat=following)] if following else [NewRound()]
