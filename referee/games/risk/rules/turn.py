"""A round, and a player's turn within it (V3)."""

from typing import Annotated

from pydantic import Field

from referee.engine.errors import RuleError
from referee.engine.events import Noted, Paid, TurnBegan
from referee.engine.narration import Say
from referee.engine.words import counted
from referee.engine.world import MOST_UNITS
from referee.games.risk.rules.actions import Done, Phase, Steps
from referee.games.risk.rules.aspects.arctic import Attrition, TipGun
from referee.games.risk.rules.aspects.cannon import Bombard, Haul
from referee.games.risk.rules.aspects.cavalry import Regroup
from referee.games.risk.rules.aspects.cities import BuildCity
from referee.games.risk.rules.aspects.generals import Promote
from referee.games.risk.rules.aspects.headquarters import HandOn, RebuildHQ
from referee.games.risk.rules.aspects.intelligence import Trade
from referee.games.risk.rules.aspects.lanes import LaneAttack, LaunchNavy, SwitchEnds
from referee.games.risk.rules.aspects.raids import Raid
from referee.games.risk.rules.aspects.ships import Hunt, Load, Sail, Unload, give_battle
from referee.games.risk.rules.attacks import Attack
from referee.games.risk.rules.cards import MUST_TRADE_AT, DrawCard, TradeSets
from referee.games.risk.rules.fortification import LandMove
from referee.games.risk.rules.reinforcement import Recruit, TradeUp, income_of, open_to_troops
from referee.games.risk.rules.reminders import reminders
from referee.games.risk.rules.territory import declare, leaders
from referee.games.risk.settings import RiskSettings
from referee.games.risk.world import RiskWorld, Turn, TurnPhase
from referee.kit.steps import Automatic

_BY_VERB = Field(discriminator="do")
_Purchase = Recruit | TradeUp | BuildCity | Promote | RebuildHQ | LaunchNavy | SwitchEnds | Trade
ReinforcingAction = Annotated[_Purchase | Regroup | Done, _BY_VERB]
BattleAction = Annotated[Attack | LaneAttack | Bombard | Hunt | Raid | LandMove | Regroup | Done, _BY_VERB]
FortifyingAction = Annotated[LandMove | TipGun | HandOn | Load | Unload | Sail | Regroup | Done, _BY_VERB]


class NewRound(Automatic[RiskWorld], saved_as="risk.NewRound"):
    def waits(self, world: RiskWorld) -> bool:
        return bool(world.parked)

    def run(self, world: RiskWorld, say: Say) -> Steps:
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


class StartTurn(Automatic[RiskWorld], saved_as="risk.StartTurn"):
    seat: str

    def run(self, world: RiskWorld, say: Say) -> Steps:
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
                piece.refresh()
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


class Collect(Automatic[RiskWorld], saved_as="risk.Collect"):
    def run(self, world: RiskWorld, say: Say) -> Steps:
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


class Reinforce(Phase[ReinforcingAction], saved_as="risk.Reinforce"):
    what = "reinforcements"

    def standing_order(self, world: RiskWorld) -> Done | None:
        """With nothing to spend, trade, rebuild or launch, there is nothing to ask."""
        settings, now = world.settings, world.now
        if now.purse or settings.sea or settings.trading_up:
            return None
        can_trade = settings.intelligence and world.confirmed.get(now.seat, 0) >= settings.reports_per_trade
        free_general = settings.generals and not settings.general_price
        homeless = settings.headquarters and not world.hq_of(now.seat)
        return None if can_trade or homeless or free_general else Done()

    def if_absent(self, world: RiskWorld) -> Recruit | Done:
        if not (places := room_for_points(world)):
            return Done()
        weakest = min(places, key=lambda place: (world.cold(place), world.lands[place].worth))
        return Recruit(place=weakest, count=min(MOST_UNITS - world.lands[weakest].worth, world.now.purse))

    def check_answer(self, world: RiskWorld, answer: ReinforcingAction) -> None:
        if isinstance(answer, Done) and room_for_points(world):
            raise RuleError("V6", f"Points can't be saved. Spend your last {world.now.purse}.")
        answer.check(world)

    def close(self, world: RiskWorld, say: Say) -> Steps:
        world.now.points = world.now.levy = 0
        world.now.phase = "battle"
        return []


def room_for_points(world: RiskWorld) -> list[str]:
    """Where the points that are left could go."""
    places = open_to_troops(world, world.now.seat) if world.now.purse else []
    return [place for place in places if world.lands[place].worth < MOST_UNITS]


class Battles(Phase[BattleAction], saved_as="risk.Battles"):
    what = "attacks"

    def _overfull(self, world: RiskWorld) -> bool:
        """A classic hand that a conquest has swollen past five is traded down at once (V91)."""
        return len(world.hands.get(world.now.seat, ())) > MUST_TRADE_AT

    def applies(self, world: RiskWorld) -> bool:
        return super().applies(world) and not self._overfull(world)

    def instead(self, world: RiskWorld, say: Say) -> Steps:
        return [TradeSets(only_if_forced=True), Reinforce(), self] if self._overfull(world) else []

    def if_absent(self, world: RiskWorld) -> Done:
        return Done()


class Fortify(Phase[FortifyingAction], saved_as="risk.Fortify"):
    what = "moves"

    def if_absent(self, world: RiskWorld) -> Done:
        return Done()

    def close(self, world: RiskWorld, say: Say) -> Steps:
        return give_battle(world, say)


class EndTurn(Automatic[RiskWorld], saved_as="risk.EndTurn"):
    def run(self, world: RiskWorld, say: Say) -> Steps:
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
        return [*(DrawCard(seat=each) for each in owed), NextPlayer()]


class NextPlayer(Automatic[RiskWorld], saved_as="risk.NextPlayer"):
    def run(self, world: RiskWorld, say: Say) -> Steps:
        later = world.order[world.order.index(world.now.seat) + 1 :]
        following = next((seat for seat in later if world.alive(seat)), None)
        return [StartTurn(seat=following)] if following else [NewRound()]
