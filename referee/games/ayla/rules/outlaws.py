"""Outlaws: a card gives the kingdom, a d20 the province, and they attack whoever is there."""

from functools import partial
from hashlib import sha256

from referee.boards.model import Board
from referee.engine.asks import Answers, Decision, Draw, Roll
from referee.engine.dice import D20, Outcomes, Pool, Rolled
from referee.engine.errors import RuleError
from referee.engine.events import Noted, Placed
from referee.engine.narration import Say
from referee.engine.words import counted, listed
from referee.engine.world import GM, NEUTRAL
from referee.games.ayla.rules.melee import Alarm, join_battle
from referee.games.ayla.rules.reports import tell_of_outlaws_come, tell_of_outlaws_gone
from referee.games.ayla.rules.rolls import outcomes_by
from referee.games.ayla.rules.stands import Kind, described, less
from referee.games.ayla.world import OUTLAWS, AylaWorld, Steps, capital, kingdoms
from referee.kit.steps import Automatic, DecideEach, DrawCards, RollDice


def province_number(provinces: int, face: int) -> int:
    """Which of a kingdom's provinces a d20 names. The capital is the last.

    >>> [province_number(3, face) for face in (7, 8, 14, 15)]
    [1, 2, 2, 3]
    """
    return (face - 1) * provinces // 20 + 1


def faces_of(provinces: int, number: int) -> list[int]:
    return [face for face in D20.faces if province_number(provinces, face) == number]


def chance_of(provinces: int, face: int) -> float:
    """How likely the province that a face names was."""
    return len(faces_of(provinces, province_number(provinces, face))) / 20


def d20_table(names: list[str]) -> str:
    spans = [faces_of(len(names), number + 1) for number in range(len(names))]
    return ", ".join(f"{span[0]}–{span[-1]} {name}" for span, name in zip(spans, names, strict=True))


def province_names(provinces: int) -> list[str]:
    return [*(f"province {n}" for n in range(1, provinces)), "the capital"]


def numbered(board: Board, kingdom: str) -> list[str]:
    return sorted(board.members[kingdom], key=lambda place: board.at[place].capital)


def _in_no_telling_order(world: AylaWorld) -> list[str]:
    """A sponsor for each band. Bands that landed in the order of the seats would give their sponsors away.

    A lot would be one more thing to draw in front of everybody, so the secret treasuries do the shuffling.
    """
    bands = {
        sha256(f"{world.turn} {seat} {band} {realm.gold} {realm.income}".encode()).digest(): seat
        for seat, realm in world.realms.items()
        for band in range(realm.bands)
    }
    return [bands[key] for key in sorted(bands)]


def disperse_if_stranded(world: AylaWorld, seat: str, say: Say) -> None:
    """A player with no stand, and outlaws in every province, could otherwise never act again."""
    if world.held(seat) or world.forces(seat):
        return
    home = capital(world.board, world.realms[seat].home)
    place = home
    if world.provinces[home].owner != seat:
        place = next(place for place, province in world.provinces.items() if province.owner == seat)
    name = world.called(place)
    text = f"{world.name(seat)} has nothing left to plunder, so the outlaws in {name} go home."
    tell_of_outlaws_gone(world, place, text, "Y42", say)
    world.replace(place, [])


class Outlaws(Automatic[AylaWorld], saved_as="ayla.Outlaws"):
    """The bands that were paid for set out. Their number is public, and their sponsors are not."""

    def run(self, world: AylaWorld, say: Say) -> Steps:
        return [*self._of_the_event(world, say), *self._paid_for(world, say)]

    def _of_the_event(self, world: AylaWorld, say: Say) -> Steps:
        """Y46: bands come with no sponsor, or the weakest go home."""
        bands = world.effect("outlaws")
        if bands > 0:
            world.phase = "Outlaws"
            text = f"The turn's event brings {counted(bands, 'band')} of outlaws, in nobody's pay."
            say(text, rule="Y46", event=Noted(kind="menace"), tag="outlaws")
        elif bands:
            lairs = [place for place, p in world.provinces.items() if p.outlaws and world.is_free(place)]
            lairs.sort(key=lambda place: world.roster.worth(world.stands_at(place)))
            for place in lairs[:-bands]:
                text = f"With the turn's event, the outlaws in {world.called(place)} go home."
                tell_of_outlaws_gone(world, place, text, "Y46", say)
                world.replace(place, [])
        return [Wander(sponsor="") for _ in range(bands)]

    def _paid_for(self, world: AylaWorld, say: Say) -> Steps:
        sponsors = _in_no_telling_order(world)
        if not sponsors:
            return []
        world.phase = "Outlaws"
        text = f"Somebody has paid for {counted(len(sponsors), 'band')} of outlaws."
        say(text, rule="23", event=Noted(kind="menace"), tag="outlaws")
        if world.settings.guided_outlaws and world.settings.outlaw_cards > 1:
            return [Scout(sponsors=sponsors)]
        return [Wander(sponsor=sponsor) for sponsor in sponsors]


class Wander(DrawCards[AylaWorld], saved_as="ayla.Wander"):
    """24: a card gives the kingdom."""

    key = "card"

    sponsor: str
    """Empty for a band that an event has brought."""

    def ask(self, world: AylaWorld) -> Draw:
        return Draw(GM, "kingdom card for the outlaws", kingdoms(world.board), 1, "outlaws")

    def carry_out(self, world: AylaWorld, cards: list[str], say: Say) -> Steps:
        return [Strike(sponsor=self.sponsor, kingdom=cards[0])]


class Scout(DrawCards[AylaWorld], saved_as="ayla.Scout"):
    """Y36: cards are turned up for the sponsors to choose from."""

    sponsors: list[str]

    def ask(self, world: AylaWorld) -> Draw:
        deck = kingdoms(world.board)
        count = min(world.settings.outlaw_cards, len(deck))
        return Draw(GM, "kingdom cards for the outlaws", deck, count, "outlaws")

    def carry_out(self, world: AylaWorld, cards: list[str], say: Say) -> Steps:
        say(f"The outlaws may go to {listed(map(world.kingdom_name, cards), 'or')}.", rule="Y36")
        return [Guide(sponsors=self.sponsors, cards=cards)]


class Guide(DecideEach[AylaWorld, str], saved_as="ayla.Guide"):
    """Y36: everybody picks a card, so that nobody can tell whose pick counts."""

    sponsors: list[str]
    cards: list[str]

    def ask(self, world: AylaWorld) -> dict[str, Decision]:
        secret = world.settings.secrets
        seats = [seat for seat in world.in_play() if secret or seat in self.sponsors]
        return {seat: self.decision(seat, "pick for the outlaws", sealed=secret) for seat in seats}

    def if_absent(self, world: AylaWorld, key: str) -> str:
        return self.cards[0]

    def check_answer(self, world: AylaWorld, key: str, answer: str) -> None:
        if answer not in self.cards:
            raise RuleError("Y36", f"Pick {listed(map(world.kingdom_name, self.cards), 'or')}.")

    def carry_out(self, world: AylaWorld, answers: Answers[str], say: Say) -> Steps:
        picks = [(answers.get(sponsor, self.cards[0]), sponsor) for sponsor in self.sponsors]
        picks.sort(key=lambda pick: self.cards.index(pick[0]))
        return [Strike(sponsor=sponsor, kingdom=kingdom) for kingdom, sponsor in picks]


class Strike(RollDice[AylaWorld], saved_as="ayla.Strike"):
    """24 and Y34: a d20 gives the province, if the kingdom has more than one."""

    key = "province"

    sponsor: str
    kingdom: str

    def table(self, world: AylaWorld) -> str:
        return d20_table([world.called(place) for place in numbered(world.board, self.kingdom)])

    def _place(self, world: AylaWorld, face: int) -> str:
        places = numbered(world.board, self.kingdom)
        return places[province_number(len(places), face) - 1]

    def applies(self, world: AylaWorld) -> bool:
        return len(world.board.members[self.kingdom]) > 1

    def instead(self, world: AylaWorld, say: Say) -> Steps:
        return self.carry_out(world, None, say)

    def ask(self, world: AylaWorld) -> Roll:
        label = f"Outlaws in {world.kingdom_name(self.kingdom)}"
        return Roll(GM, "outlaws", [Pool(OUTLAWS, label, D20, 1, f"outlaws/{self.kingdom}")])

    def results(self, world: AylaWorld) -> list[Outcomes]:
        return outcomes_by(self.ask(world).pools, lambda pool, face: world.called(self._place(world, face)))

    def carry_out(self, world: AylaWorld, rolled: Rolled | None, say: Say) -> Steps:
        place = self._place(world, rolled.face if rolled else 1)
        self._tell(world, place, rolled, say)
        return [Land(sponsor=self.sponsor, place=place)]

    def _tell(self, world: AylaWorld, place: str, rolled: Rolled | None, say: Say) -> None:
        tell = partial(say, event=Noted(kind="menace"), tag="outlaws", places=[place])
        tell(
            f"Outlaws appear in {world.called(place)} (kingdom of {world.kingdom_name(self.kingdom)}).",
            rule="24",
            why=f"On a d20: {self.table(world)}." if rolled else "",
            dice=rolled or (),
            chance=chance_of(len(world.board.members[self.kingdom]), rolled.face) if rolled else None,
        )
        if self.sponsor:
            text = f"The outlaws in {world.called(place)} are in {world.name(self.sponsor)}'s pay."
            tell(text, to=world.private(self.sponsor), until_end=True, rule="Y23", seats=[self.sponsor])


class Land(Automatic[AylaWorld], saved_as="ayla.Land"):
    """Y22: a band attacks a garrison, takes an empty province, or joins neutrals and other outlaws."""

    sponsor: str
    place: str

    def waits(self, world: AylaWorld) -> bool:
        return world.locked(self.place)

    def run(self, world: AylaWorld, say: Say) -> Steps:
        place, province = self.place, world.provinces[self.place]
        band = world.settings.force(world.settings.band)
        if province.holder in world.realms and province.stands:
            self._tell_of_band(world, band, say)
            join_battle(world, OUTLAWS, "", place, band, self.sponsor)
            return [Alarm(place=place)]
        joining = world.roster.best_of(band, world.room(place))
        if province.holder in world.realms:
            self._tell_of_band(world, joining, say)
            province.outlaws = True
            tell_of_outlaws_come(world, place, f", which {world.name(province.owner)} left empty", say)
        else:
            lost = less(band, joining)
            whom = "the neutral garrison" if province.holder == NEUTRAL else "the band that is there"
            but = f"; there is no room for {described(lost)}" if lost else ""
            joined = Placed(owner=province.holder, place=place, count=len(joining))
            say(f"They join {whom}{but}.", rule="Y22", event=joined, places=[place])
        if province.outlaws and joining and self.sponsor:
            province.sponsors.append(self.sponsor)
        if joining:
            world.put(place, joining)
        return []

    def _tell_of_band(self, world: AylaWorld, band: list[Kind], say: Say) -> None:
        text = f"The band {world.at(self.place)} is {described(band)}."
        landed = Placed(owner=OUTLAWS, place=self.place, count=len(band))
        say(text, depth="detail", rule="Y34", event=landed, places=[self.place])
