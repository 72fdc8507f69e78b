"""Outlaws: a card gives the kingdom, a d20 the province, and they attack whoever is there."""

from hashlib import sha256

from referee.boards.model import Board
from referee.engine.asks import Answers, Ask, Decision, Draw, Roll
from referee.engine.blocks import Block, Button, Choices, Draft, Row, Text
from referee.engine.dice import D20, Outcomes, Pool, Rolled
from referee.engine.errors import RuleError
from referee.engine.events import Noted, Placed
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.words import counted, listed
from referee.engine.world import GM, NEUTRAL, OUTLAWS
from referee.games.ayla.rules.aftermath import fall_to_outlaws, tell_of_outlaws_gone
from referee.games.ayla.rules.melee import Alarm, Steps, join_battle
from referee.games.ayla.rules.rolls import outcomes_by
from referee.games.ayla.rules.stands import Kind, brief, described, less
from referee.games.ayla.world import AylaWorld, capital, kingdoms


def province_number(provinces: int, face: int) -> int:
    """Which of a kingdom's provinces a d20 names. The capital is the last.

    >>> [province_number(3, face) for face in (7, 8, 14, 15)]
    [1, 2, 2, 3]
    """
    return (face - 1) * provinces // 20 + 1


def faces_of(provinces: int, number: int) -> list[int]:
    return [face for face in D20.faces if province_number(provinces, face) == number]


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


class Outlaws(Step[AylaWorld], saved_as="ayla.Outlaws"):
    """The bands that were paid for set out. Their number is public, and their sponsors are not."""

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        sponsors = _in_no_telling_order(world)
        if not sponsors:
            return []
        world.phase = "Outlaws"
        text = f"Somebody has paid for {counted(len(sponsors), 'band')} of outlaws."
        say(text, rule="23", event=Noted(kind="outlaws"))
        if world.settings.guided_outlaws and world.settings.outlaw_cards > 1:
            return [Scout(sponsors=sponsors)]
        return [Wander(sponsor=sponsor) for sponsor in sponsors]


class Wander(Step[AylaWorld], saved_as="ayla.Wander"):
    sponsor: str

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        return {"card": Draw(GM, "kingdom card for the outlaws", kingdoms(world.board), 1, "outlaws")}

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        return [Strike(sponsor=self.sponsor, kingdom=answers["card"][0])]


class Scout(Step[AylaWorld], saved_as="ayla.Scout"):
    """Under the house rule, cards are turned up for the sponsors to choose from."""

    sponsors: list[str]

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        deck = kingdoms(world.board)
        count = min(world.settings.outlaw_cards, len(deck))
        return {"cards": Draw(GM, "kingdom cards for the outlaws", deck, count, "outlaws")}

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        cards = answers["cards"]
        say(f"The outlaws may go to {listed(map(world.kingdom_name, cards), 'or')}.", rule="Y36")
        return [Guide(sponsors=self.sponsors, cards=cards)]


class Guide(Step[AylaWorld], saved_as="ayla.Guide"):
    """Everybody picks a card, so that nobody can tell whose pick counts."""

    sponsors: list[str]
    cards: list[str]

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        secret = world.settings.secrets
        seats = [seat for seat in world.in_play() if secret or seat in self.sponsors]
        return {seat: Decision(seat, "pick for the outlaws", str, sealed=secret) for seat in seats}

    def stand_in(self, world: AylaWorld, key: str) -> str:
        return self.cards[0]

    def check(self, world: AylaWorld, key: str, answer: str) -> None:
        if answer not in self.cards:
            raise RuleError("Y36", f"Pick {listed(map(world.kingdom_name, self.cards), 'or')}.")

    def form(self, world: AylaWorld, key: str, draft: Draft) -> Form:
        cards = []
        for kingdom in self.cards:
            garrisons = [
                f"{world.name(world.holder(place))}: {brief(world.stands_at(place)) or 'empty'}"
                for place in numbered(world.board, kingdom)
            ]
            cards.append(
                Button(world.kingdom_name(kingdom), answer=kingdom, detail=" · ".join(garrisons), icon="card")
            )
        note = "Only a sponsor's pick counts. Everybody picks, so that the sponsors stay hidden."
        blocks: list[Block] = [Text(note, "muted", rule="Y36")] if world.settings.secrets else []
        ours = key in self.sponsors and not draft.get("paper")
        return Form(
            "Where do your outlaws go?" if ours else "Pick a kingdom for the outlaws.",
            [*blocks, Choices("", cards, 1)],
            rule="24 Y36",
            chosen=[place for kingdom in self.cards for place in world.board.members[kingdom]],
        )

    def receipt(self, world: AylaWorld, key: str, answer: str) -> Form:
        return Form("Locked in.", [Row("Your pick", world.kingdom_name(answer), icon="outlaw")])

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        picks = [(answers.get(sponsor, self.cards[0]), sponsor) for sponsor in self.sponsors]
        picks.sort(key=lambda pick: self.cards.index(pick[0]))
        return [Strike(sponsor=sponsor, kingdom=kingdom) for kingdom, sponsor in picks]


class Strike(Step[AylaWorld], saved_as="ayla.Strike"):
    """The d20 finds the province."""

    sponsor: str
    kingdom: str

    def _pool(self, world: AylaWorld) -> Pool:
        return Pool(
            OUTLAWS, f"Outlaws in {world.kingdom_name(self.kingdom)}", D20, 1, f"outlaws/{self.kingdom}"
        )

    def _table(self, world: AylaWorld) -> str:
        return d20_table([world.called(place) for place in numbered(world.board, self.kingdom)])

    def _place(self, world: AylaWorld, face: int) -> str:
        places = numbered(world.board, self.kingdom)
        return places[province_number(len(places), face) - 1]

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        if len(world.board.members[self.kingdom]) == 1:
            return {}
        return {"province": Roll(GM, "outlaws", [self._pool(world)])}

    def outcomes(self, world: AylaWorld, key: str) -> list[Outcomes]:
        return outcomes_by([self._pool(world)], lambda pool, face: world.called(self._place(world, face)))

    def shows(self, world: AylaWorld) -> list[Block]:
        return [Row(self._pool(world).label, detail=self._table(world), icon="outlaw", rule="24")]

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        rolled: Rolled | None = answers.get("province")
        place = self._place(world, rolled.face if rolled else 1)
        if say.listening:
            size = len(world.board.members[self.kingdom])
            say(
                f"Outlaws appear in {world.called(place)} (kingdom of {world.kingdom_name(self.kingdom)}).",
                rule="24",
                why=f"On a d20: {self._table(world)}." if rolled else "",
                event=Noted(kind="outlaws"),
                places=[place],
                dice=rolled or (),
                chance=len(faces_of(size, province_number(size, rolled.face))) / 20 if rolled else None,
            )
            text = f"The outlaws in {world.called(place)} are in {world.name(self.sponsor)}'s pay."
            say(
                text,
                to=world.private(self.sponsor),
                until_end=True,
                rule="Y23",
                event=Noted(kind="outlaws"),
                seats=[self.sponsor],
                places=[place],
            )
        return [Land(sponsor=self.sponsor, place=place)]


class Land(Step[AylaWorld], saved_as="ayla.Land"):
    sponsor: str
    place: str

    def waits(self, world: AylaWorld) -> bool:
        return world.locked(self.place)

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        settings, place, province = world.settings, self.place, world.provinces[self.place]
        band = settings.force(settings.band)
        if province.holder in world.realms and province.stands:
            self._tell_of_band(world, band, say)
            join_battle(world, OUTLAWS, "", place, band, self.sponsor)
            return [Alarm(place=place)]
        joining = settings.best_of(band, world.room(place))
        if province.holder in world.realms:
            self._tell_of_band(world, joining, say)
            fall_to_outlaws(world, place, f", which {world.name(province.owner)} left empty", say)
        else:
            lost = less(band, joining)
            whom = "the neutral garrison" if province.holder == NEUTRAL else "the band that is there"
            but = f"; there is no room for {described(lost)}" if lost else ""
            joined = Placed(owner=province.holder, place=place, count=len(joining))
            say(f"They join {whom}{but}.", rule="Y22", event=joined, places=[place])
        if province.outlaws and joining:
            province.sponsors.append(self.sponsor)
        if joining:
            world.put(place, joining)
        return []

    def _tell_of_band(self, world: AylaWorld, band: list[Kind], say: Say) -> None:
        text = f"The band {world.at(self.place)} is {described(band)}."
        landed = Placed(owner=OUTLAWS, place=self.place, count=len(band))
        say(text, depth="detail", rule="Y34", event=landed, places=[self.place])
