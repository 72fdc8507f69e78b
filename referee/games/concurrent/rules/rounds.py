"""A round from start to finish, with its eliminations, cards and victory."""

from collections import Counter

from referee.engine.asks import Draw
from referee.engine.events import Eliminated, Noted, TurnBegan, Won
from referee.engine.narration import Say
from referee.engine.words import counted, listed
from referee.engine.world import GM
from referee.games.concurrent.rules.cards import EarnCards, faces
from referee.games.concurrent.rules.fighting import Fighting, Surges
from referee.games.concurrent.rules.income import bonus, holder
from referee.games.concurrent.rules.movement import Movement
from referee.games.concurrent.rules.orders import Orders
from referee.games.concurrent.world import ConcurrentWorld, Steps
from referee.kit.card_sets import merged
from referee.kit.steps import Automatic, DrawCards


def battles() -> Steps:
    """Rules 9 to 17: the columns fight, and then the surges do."""
    return [Fighting(), Surges(), Fighting()]


class NewRound(Automatic[ConcurrentWorld], saved_as="concurrent.NewRound"):
    def run(self, world: ConcurrentWorld, say: Say) -> Steps:
        world.turn += 1
        world.phase = "Orders"
        world.conquests = []
        world.all_at_once = False
        say(f"Round {world.turn}", event=TurnBegan(), rule="4")
        return [Orders(), *battles(), Eliminations(), Reckoning(), NewRound()]


class Eliminations(Automatic[ConcurrentWorld], saved_as="concurrent.Eliminations"):
    """Checked after the surges. The heir is whoever took most of their countries this round (C20)."""

    def run(self, world: ConcurrentWorld, say: Say) -> Steps:
        playing = world.playing
        fallen = [seat for seat in world.seats if seat not in playing and seat not in world.out]
        world.out = [seat for seat in world.out if seat not in playing] + fallen
        legacies: Steps = []
        for seat in fallen:
            heirs = _chief_conquerors(world, seat, playing)
            text = f"{world.name(seat)} is eliminated."
            event = Eliminated(seat=seat, by=heirs[0] if len(heirs) == 1 else None)
            say(text, depth="headline", rule="C20", event=event, seats=[seat, *heirs])
            if world.hand(seat):
                legacies.append(Legacy(seat=seat, heirs=heirs))
        if not legacies:
            return []
        # While a lot waits to be drawn, the GM can still add a missed order, which must be fought this round.
        return [*legacies, *battles(), self]


def _chief_conquerors(world: ConcurrentWorld, loser: str, playing: list[str]) -> list[str]:
    """Those still playing who took most of this player's countries in this round."""
    taken = Counter(c.winner for c in world.conquests if c.loser == loser and c.winner in playing)
    most = max(taken.values(), default=None)
    return [seat for seat in playing if taken[seat] == most]


class Legacy(DrawCards[ConcurrentWorld], saved_as="concurrent.Legacy"):
    """An eliminated player's chief conqueror inherits their cards. A tie goes by lot (C20)."""

    key = "lot"

    seat: str
    heirs: list[str]

    def applies(self, world: ConcurrentWorld) -> bool:
        return len(self.heirs) > 1

    def instead(self, world: ConcurrentWorld, say: Say) -> Steps:
        return self.carry_out(world, self.heirs, say)

    def ask(self, world: ConcurrentWorld) -> Draw:
        lots = {heir: world.name(heir) for heir in self.heirs}
        return Draw(GM, f"who inherits from {world.name(self.seat)}", lots, 1, f"legacy/{self.seat}")

    def carry_out(self, world: ConcurrentWorld, cards: list[str], say: Say) -> Steps:
        hand = world.hands.pop(self.seat, [])
        theirs = f"{world.name(self.seat)}'s {counted(len(hand), 'card')}"
        if not self.heirs:
            say(f"The deck takes back {theirs}.", rule="C25", seats=[self.seat])
            return []
        (heir,) = cards
        world.hands[heir] = merged(world.hand(heir), hand)
        by_lot = ", by lot" if len(self.heirs) > 1 else ""
        say(f"{world.name(heir)} takes {theirs}{by_lot}.", rule="C20", seats=[heir, self.seat])
        text = f"You take {listed(faces(world)[card] for card in hand)}."
        say(text, to=heir, event=Noted(kind="card"), seats=[heir])
        return []


class Reckoning(Automatic[ConcurrentWorld], saved_as="concurrent.Reckoning"):
    """Somebody wins (rule 18, C21, C23), or the round goes on to its move (C18) and its cards (C5)."""

    def run(self, world: ConcurrentWorld, say: Say) -> Steps:
        _tell_of_continents(world, say)
        playing = world.playing
        at_the_goal = [seat for seat in playing if len(world.held(seat)) >= world.goal]
        limit = world.settings.round_limit
        if at_the_goal:
            end_game(world, at_the_goal, "18", say)
        elif len(playing) < 2:
            end_game(world, playing, "C23", say, "Nobody else is left. ")
        elif limit and world.turn >= limit:
            end_game(world, leaders(world), "C23", say, "That was the last round. ")
        elif world.settings.move:
            world.phase = "Movement"
            return [Movement(), RoundEnd()]
        return [RoundEnd()]


def _tell_of_continents(world: ConcurrentWorld, say: Say) -> None:
    if not say.listening:
        return
    won = {conquest.place for conquest in world.conquests}
    for continent in world.board.continents:
        members, seat = world.board.members[continent.id], holder(world, continent)
        if seat in world.seats and won.intersection(members):
            text = f"{world.name(seat)} holds all of {continent.name}, for {bonus(world, continent)} a round."
            say(text, depth="headline", rule="5", event=Noted(kind="continent"), seats=[seat], places=members)


class RoundEnd(Automatic[ConcurrentWorld], saved_as="concurrent.RoundEnd"):
    def run(self, world: ConcurrentWorld, say: Say) -> Steps:
        world.phase = "Cards"
        playing = world.playing
        counts = Counter(world.owner.values())
        ranked = sorted(playing, key=lambda seat: -counts[seat])
        standings = ", ".join(f"{world.name(seat)} {counts[seat]}" for seat in ranked)
        say(f"Countries, of {world.goal} to win: {standings}.", rule="C21", event=Noted(kind="standings"))
        conquerors = {conquest.winner for conquest in world.conquests}
        earned = [seat for seat in playing if seat in conquerors]
        if not earned:
            return []
        say(f"A card for {listed(map(world.name, earned))}.", rule="C5", seats=earned)
        return [EarnCards(seats=earned)]


def leaders(world: ConcurrentWorld) -> list[str]:
    """Whoever has most countries, and then most units."""
    scores = {seat: (len(world.held(seat)), world.strength(seat)) for seat in world.playing}
    return [seat for seat, score in scores.items() if score == max(scores.values())]


def end_game(world: ConcurrentWorld, winners: list[str], rule: str, say: Say, because: str = "") -> None:
    world.winners = winners
    text = "The game ends with no winner."
    if winners:
        share = f"{len(world.held(winners[0]))} of the {len(world.owner)} countries"
        names = listed(map(world.name, winners))
        text = f"{names} wins, with {share}." if len(winners) == 1 else f"{names} draw, each with {share}."
    say(because + text, depth="headline", rule=rule, event=Won(winners=winners), seats=winners)
