"""“Since you last looked”: what a viewer has lost and won since their mark, the weightiest first.

The console's is for the whole table, and so holds nothing that `Game.stakes` would tell one seat.
"""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from referee.engine.events import BattleEnded, Captured, Corrected, Eliminated, Promoted
from referee.engine.scene import Icon, Scene
from referee.engine.treaties import in_force
from referee.engine.words import counted, listed, sentence
from referee.engine.world import GM
from referee.sitting.digests import Digest, Fact, Item, News, Tone
from referee.sitting.sitting import Sitting

_MOST_ITEMS = 40
_MOST_NAMED = 3
_LONGEST_TEXT = 240

# For what is told in its line's own words: how much it weighs, and its icon.
_KINDS: dict[str, tuple[int, Icon]] = {
    "returned": (85, "pencil"),
    "betrayal": (78, "swords"),
    "elimination": (75, "cross"),
    "rules": (72, "shield"),
    "undo": (72, "shield"),
    "contact": (65, "swords"),
    "absent": (58, "eye"),
    "warning": (58, "pencil"),
    "raid": (55, "swords"),
    "paid": (45, "gold"),
    "menace": (45, "swords"),
    "continent": (42, "crown"),
    "kingdom": (42, "crown"),
    "peek": (40, "eye"),
    "promotion": (56, "crown"),
    "arrival": (30, "flag"),
    "departure": (30, "retreat"),
    "fortune": (29, "scroll"),
    "treaty": (28, "peace"),
    "correction": (26, "pencil"),
    "ambush": (22, "swords"),
    "note": (22, "scroll"),
    "unrest": (18, "unrest"),
}
_ANOTHERS_FORTUNE = 49
"""To a player, it weighs just less than any land of their own."""
_OLD_BETRAYAL = 33
"""After a turn it gives way to land and battles, or it would head the news all evening."""
_OPENING_RULES = 20
"""The rules with which a game began give way to anything that happens in it."""
_ABROAD: tuple[int, Icon] = 18, "eye"

_log = logging.getLogger(__name__)


def news_for(sitting: Sitting, viewer: str, scene: Scene | None) -> News | None:
    """`scene` is the position as this viewer sees it."""
    if not sitting.world.players:
        return None
    digest = sitting.digests.digest(viewer, seen_up_to(sitting, viewer))
    if digest.written is None or digest.written[0] is not sitting.world:
        items = _NewsWriter(sitting, digest, scene or Scene()).items()
        news = News(items[:_MOST_ITEMS], max(item.entry for item in items)) if items else None
        digest.written = sitting.world, news
    return digest.written[1]


def seen_up_to(sitting: Sitting, viewer: str) -> int:
    entry = sitting.draft(viewer, "seen").get("entry")
    # An archive may hold anything.
    return entry if isinstance(entry, int) and entry <= sitting.row.entries else 0


@dataclass(frozen=True, slots=True)
class _Change:
    """What became of a place. Places that fared alike share an item."""

    wording: str
    """With `{places}`, `{them}`, and the parties as `{subject}`, `{other}` and `{holder}`."""
    weight: int
    tone: Tone
    subject: str | None
    other: str | None
    holder: str | None = None
    capital: bool = False


class _NewsWriter:
    def __init__(self, sitting: Sitting, digest: Digest, scene: Scene) -> None:
        self._sitting = sitting
        self._digest = digest
        self._scene = scene
        self._me = digest.viewer
        self._told: set[str] = set()
        """The places whose changing hands has been told, which tells their battles too."""

    def _icon(self, kind: str) -> Icon:
        own = list(self._sitting.world.other_owners.values())
        return own[0].icon if kind == "menace" and own else _KINDS.get(kind, _ABROAD)[1]

    def items(self) -> list[Item]:
        land = list(self._land())
        found = [
            *(self._balance() if len(land) > 2 else ()),
            *land,
            *self._battles(),
            *self._losses(),
            *self._others(),
        ]
        items = []
        said = set[str]()
        for item in sorted(found, key=lambda item: (-item.weight, -item.entry)):
            stakes = {meaning: places for meaning, places in item.stakes.items() if meaning not in said}
            said.update(stakes)
            if stakes or item.weight > _ABROAD[0]:
                items.append(replace(item, stakes=stakes))
        return items

    def _balance(self) -> Iterator[Item]:
        """After many changes of hands, a player wants their sum."""
        chains = self._digest.captures.values()
        ends = [(chain[0][1].loser == self._me, chain[-1][1].winner == self._me) for chain in chains]
        won = ends.count((False, True))
        lost = ends.count((True, False))
        if won + lost > _MOST_NAMED:
            held = counted(sum(self._owner(place) == self._me for place in self._scene.spots), "place")
            tone: Tone = "gain" if won > lost else "loss" if lost > won else "plain"
            text = f"You now hold {held}, having won {won or 'none'} and lost {lost or 'none'}."
            yield Item(text, 65, max(chain[-1][0].entry for chain in chains), "flag", tone=tone)

    def _land(self) -> Iterator[Item]:
        alike: dict[_Change, list[tuple[Fact, Captured]]] = {}
        for place, chain in self._digest.captures.items():
            last = chain[-1][0]
            now = chain[-1][1].winner
            if self._digest.corrected > last.entry and self._owner(place) != now:
                continue
            if change := self._change(chain):
                alike.setdefault(change, []).append(chain[-1])
                self._told.add(place)
            elif meaning := self._stakes(last):
                yield Item(last.text, _ABROAD[0], last.entry, "flag", now or "", stakes={meaning: ""})
        for change, ends in alike.items():
            places = [event.place for _, event in ends]
            named = self._named(places)
            if change.capital:
                whose = change.subject if change.tone == "loss" else change.other
                named = self._capital(whose, change.subject, named)
            text = change.wording.format(
                places=named,
                them="it" if len(places) == 1 else "them",
                subject=self._who(change.subject),
                other=self._who(change.other),
                holder=self._who(change.holder),
            )
            owner = change.other
            if self._me == GM and (change.tone != "loss" or not owner):
                owner = change.subject
            yield Item(
                _tidy(text),
                change.weight + min(len(places), 4),
                max(fact.entry for fact, _ in ends),
                "crown" if change.capital else "flag",
                owner or "",
                change.tone if self._me != GM else "plain",
                self._stakes_by_place([(fact, event.place) for fact, event in ends]),
                self._all_named(places),
            )

    def _change(self, chain: Sequence[tuple[Fact, Captured]]) -> _Change | None:
        """A place's story as it concerns this viewer, if it does."""
        (_, first), (_, last) = chain[0], chain[-1]
        was, now = first.loser, last.winner
        if self._me == GM:
            if now is not None and now != was and last.loser == was:
                return self._gain(last)
            return self._loss(chain, was) if was else self._gain(last) if now else None
        if now == self._me != was:
            return self._gain(last)
        return self._loss(chain, self._me) if any(link.loser == self._me for _, link in chain) else None

    def _gain(self, last: Captured) -> _Change:
        wording = "{subject} took {places} from {other}." if last.loser else "{subject} took {places}."
        if last.ceded:
            wording = "{subject} received {places} from {other}."
        if last.capital and last.loser:
            return _Change("{subject} took {places}.", 80, "gain", last.winner, last.loser, capital=True)
        return _Change(wording, 50, "gain", last.winner, last.loser)

    def _loss(self, chain: Sequence[tuple[Fact, Captured]], loser: str) -> _Change:
        at = max(n for n, (_, link) in enumerate(chain) if link.loser == loser)
        (fact, link), now = chain[at], chain[-1][1].winner
        taker = link.winner or self._victor(fact, link.place)
        to = " to {other}" if taker else ""
        if now == loser:
            wording = f"{{subject}} lost {{places}}{to}, and took {{them}} back."
            return _Change(wording, 34, "plain", loser, taker)
        if chain[0][1].loser != loser:
            return _Change(
                f"{{subject}} took {{places}}, and lost {{them}} again{to}.", 36, "loss", loser, taker
            )
        holder = now if now != taker else None
        wording = f"{{subject}} {'ceded' if link.ceded else 'lost'} {{places}}{to}."
        wording += " Then {holder} took {them}." if holder else ""
        weight = 90 if link.capital else 50 if self._me == GM else 60
        return _Change(wording, weight, "loss", loser, taker, holder, link.capital)

    def _capital(self, whose: str | None, subject: str | None, named: str) -> str:
        owners = "your" if whose == self._me else "their" if whose == subject else f"{self._who(whose)}'s"
        return f"{owners} {self._sitting.game.capital_word}, {named},"

    def _victor(self, emptied: Fact, place: str) -> str | None:
        """Who won the battle that left a place to nobody."""
        won = (b.winner for f, b in self._digest.battles if f.entry == emptied.entry and b.place == place)
        return next(won, None)

    def _battles(self) -> Iterator[Item]:
        alike: dict[tuple[tuple[str, ...], tuple[str, ...]], list[tuple[Fact, BattleEnded]]] = {}
        for fact, battle in self._digest.battles:
            if battle.place not in self._told:
                won = (battle.winner, *battle.allies) if battle.winner else ()
                alike.setdefault((won, tuple(battle.losers)), []).append((fact, battle))
        for (winners, losers), fought in alike.items():
            places = list(dict.fromkeys(battle.place for _, battle in fought))
            text = f"{self._all(losers)} fought to a draw"
            if winners:
                text = f"{self._all(winners)} {f'beat {self._all(losers)}' if losers else 'won'}"
            if len(fought) > len(places):
                text += " twice" if len(fought) == 2 else f" {len(fought)} times"
            tone: Tone = "gain" if self._me in winners else "loss" if winners and self._me != GM else "plain"
            yield Item(
                _tidy(f"{text}{self._where(places)}."),
                44 if tone == "loss" else 38,
                fought[-1][0].entry,
                "shield" if tone == "gain" else "swords",
                next(iter(losers if tone == "gain" else (s for s in winners + losers if s != self._me)), ""),
                tone,
                self._stakes_by_place(list({b.place: (f, b.place) for f, b in fought}.values())),
                fought[0][0].text if len(fought) == 1 else self._all_named(places),
            )

    def _losses(self) -> Iterator[Item]:
        for owner, cause in dict.fromkeys((lost.owner, lost.to) for _, lost in self._digest.losses):
            theirs = [(f, lost) for f, lost in self._digest.losses if (lost.owner, lost.to) == (owner, cause)]
            places = list(dict.fromkeys(lost.place for _, lost in theirs))
            enemy = cause if cause != owner else None
            count = counted(sum(lost.count for _, lost in theirs), "unit")
            text = f"{self._who(owner)} lost {count}{f' to {self._who(enemy)}' if enemy else ''}"
            told = list(dict.fromkeys(fact.text for fact, _ in theirs))
            yield Item(
                told[0] if len(theirs) == 1 else _tidy(f"{text}{self._where(places)}."),
                46 if self._me != GM else 24,
                theirs[-1][0].entry,
                "retreat",
                enemy or (owner if self._me == GM else ""),
                "loss" if self._me != GM else "plain",
                self._stakes_by_place(list({x.place: (f, x.place) for f, x in theirs}.values())),
                " ".join(told[-_MOST_NAMED:]) if len(theirs) > 1 else "",
            )

    def _others(self) -> Iterator[Item]:
        for fact in self._digest.others.values():
            event = fact.event
            tone = self._tone(fact)
            if isinstance(event, Corrected) and not self._is_touched_by(fact):
                continue
            if self._is_overtaken(fact):
                continue
            weight, icon = _KINDS[event.kind][0], self._icon(event.kind)
            if tone != "plain":
                weight = 100 if tone == "loss" else 70
            elif event.kind in ("elimination", "promotion") and self._me != GM:
                weight = _ANOTHERS_FORTUNE
            elif event.kind == "betrayal" and fact.turn < self._sitting.world.turn - 1:
                weight = _OLD_BETRAYAL
            elif event.kind == "rules" and fact.entry == 1:
                weight = _OPENING_RULES
            text = fact.text if len(fact.text) <= _LONGEST_TEXT else f"{fact.text[:_LONGEST_TEXT]}…"
            owner = next((seat for seat in fact.seats if seat != self._me), "")
            yield Item(text, weight, fact.entry, icon, owner, tone, self._stakes_by_place([(fact, "")]))
        for fact in self._digest.abroad.values():
            if meaning := self._stakes(fact):
                owner = next((seat for seat in fact.seats if seat != self._me), "")
                weight = _ABROAD[0]
                icon = self._icon(fact.event.kind)
                yield Item(fact.text, weight, fact.entry, icon, owner, stakes={meaning: ""})

    def _tone(self, fact: Fact) -> Tone:
        match fact.event:
            case Eliminated(seat=seat) if seat == self._me:
                return "loss"
            case Promoted(seat=seat) if seat == self._me:
                return "gain"
        return "plain"

    def _is_overtaken(self, fact: Fact) -> bool:
        """It tells how things stood, and they stand so no longer."""
        chains = self._digest.captures
        match fact.event.kind:
            case "continent" | "kingdom":
                return any(chains[at][-1][0].entry > fact.entry for at in fact.places if at in chains)
            case "treaty":
                return all(treaty.parties != fact.seats for treaty in in_force(self._sitting.world))
            case "contact":
                return any(f.entry > fact.entry and b.place in fact.places for f, b in self._digest.battles)
        return False

    def _is_touched_by(self, correction: Fact) -> bool:
        if self._me in (GM, *correction.seats, *(correction.to or ())):
            return True
        if not correction.seats and not correction.places:
            return True
        was_mine = (link.loser for p in correction.places for _, link in self._digest.captures.get(p, ()))
        return self._me in (*map(self._owner, correction.places), *was_mine)

    def _stakes(self, fact: Fact) -> str:
        if self._me == GM or fact.to is not None:
            return ""
        try:
            return self._sitting.game.stakes(self._sitting.world, self._me, fact.event)
        except Exception:
            _log.exception("The stakes of %s failed", self._sitting.game.title)
            return ""

    def _stakes_by_place(self, facts: Sequence[tuple[Fact, str]]) -> dict[str, str]:
        meanings: dict[str, list[str]] = {}
        for fact, place in facts:
            if meaning := self._stakes(fact):
                meanings.setdefault(meaning, []).append(place)
        return {meaning: "" if len(at) == len(facts) else self._named(at) for meaning, at in meanings.items()}

    def _owner(self, place: str) -> str | None:
        spot = self._scene.spots.get(place)
        return spot.owner if spot and not spot.struck else None

    def _who(self, owner: str | None) -> str:
        world = self._sitting.world
        if owner == self._me:
            return "you"
        return world.name(owner) if owner in (*world.seats, None) else f"the {world.name(owner).lower()}"

    def _all(self, owners: Sequence[str]) -> str:
        return listed(map(self._who, sorted(owners, key=lambda owner: owner != self._me)))

    def _called(self, places: Sequence[str]) -> list[str]:
        board = self._sitting.board
        return [board.called(place) for place in places if place] if board else []

    def _named(self, places: Sequence[str]) -> str:
        names = self._called(places)
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
        return listed(names) if names else "ground"

    def _all_named(self, places: Sequence[str]) -> str:
        return f"{listed(names)}." if len(names := self._called(places)) > _MOST_NAMED else ""

    def _where(self, places: Sequence[str]) -> str:
        return f" at {self._named(places)}" if self._called(places) else ""


def _tidy(text: str) -> str:
    return sentence(text.replace(",.", "."))
