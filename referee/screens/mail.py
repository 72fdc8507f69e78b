"""One viewer's notes and deals, as a form that a phone or the console lays over the game."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from referee.engine.blocks import Block, Button, Choices, Field, Group, Row, Text
from referee.engine.errors import Refusal, refusal_of
from referee.engine.forms import Form
from referee.engine.treaties import in_force
from referee.engine.words import listed, sentence
from referee.engine.world import GM, MOST_UNITS, Units
from referee.kit.inputs import number, pick_one, toggled
from referee.kit.page import DraftModel, Page
from referee.kit.rule_changes import settings_of
from referee.sitting import deals
from referee.sitting.mail import Goods, Note, Proposal, box_of, note_of, proposal_in, standing, to_answer
from referee.sitting.sitting import Sitting

MAIL = "mail"
"""The form's id."""
WRITING = "writing"
"""The name of its draft."""

_PAGE = 12
_LENGTHS = (1, 3, 5, 0)


@dataclass(frozen=True, slots=True)
class Unread:
    """All that a screen holds of its viewer's mail. The rest is asked for when they open it."""

    count: int = 0
    """Notes not read, and proposals not answered."""
    changes: int = 0


@dataclass(frozen=True, slots=True)
class Send:
    to: list[str]
    proposal: Proposal | None = None


@dataclass(frozen=True, slots=True)
class Act:
    do: Literal["accept", "decline", "withdraw", "publish"]
    number: int


def treaties_in_force(sitting: Sitting, with_terms: bool = False) -> list[Block]:
    world, shown = sitting.world, list[Block]()
    for treaty in in_force(world):
        names, until = listed(map(world.name, treaty.parties)), deals.lasting(sitting.game, treaty)
        row = Row(names, detail=f"At peace {until}", icon="peace")
        terms = [Text(treaty.terms)] if treaty.terms else []
        shown.append(Group("", [row, *terms]) if with_terms else row)
    return [Text("Treaties in force", "heading"), *shown] if shown else []


class MailDraft(DraftModel):
    kind: Literal["note", "several", "deal", "treaty"] = "note"
    to: list[str] = []
    gives_gold: Units = 0
    gives_place: str = ""
    asks_gold: Units = 0
    asks_place: str = ""
    choosing: Literal["", "gives", "asks"] = ""
    turns: Units = 3
    shown: int = _PAGE


def unread(sitting: Sitting, viewer: str | None) -> Unread:
    if viewer is None:
        return Unread()
    box = box_of(sitting, viewer)
    count = len({*box.unread, *to_answer(sitting, viewer, box)})
    return Unread(count + (len(waiting_on_the_console(sitting)) if viewer == GM else 0), box.changes)


def waiting_on_the_console(sitting: Sitting) -> list[str]:
    """The players with no phone who have mail, and so must be handed the tablet."""
    here = (seat for seat in sitting.world.seats if sitting.mode(seat) in ("tablet", "paper"))
    return [seat for seat in here if unread(sitting, seat).count]


def words_field(sitting: Sitting, viewer: str) -> str:
    """Each note has a field of its own, so that no late typing lands in the next."""
    return f"words{box_of(sitting, viewer).sent}"


def mail_form(sitting: Sitting, viewer: str) -> Form:
    draft = sitting.draft(viewer, WRITING)
    return (
        _MailForm(sitting, viewer, Page(MAIL, MailDraft.read(draft), draft, lambda _: None))
        .form()
        .ready(draft)
    )


class _MailForm:
    def __init__(self, sitting: Sitting, viewer: str, page: Page[Send | Act, MailDraft]) -> None:
        self.sitting, self.viewer, self.page = sitting, viewer, page
        self.game, self.world, self.draft = sitting.game, sitting.world, page.draft
        self.rules = sitting.game.diplomacy
        self.others = deals.counterparts(sitting, viewer)
        self.kinds = deals.kinds_allowed(self.game, self.world) if self.others else []
        self.back = Button("Back", page.start_over())

    def form(self) -> Form:
        box = box_of(self.sitting, self.viewer)
        if self.draft.kind in self.kinds:
            form = self._deal() if self.draft.kind == "deal" else self._treaty()
            if box.unread:
                form.blocks.insert(0, Text("You have new mail. Go back to read it.", "warning"))
            return form
        waiting = to_answer(self.sitting, self.viewer, box)
        new = list(dict.fromkeys([*waiting, *sorted({*box.unread, *box.fresh}, reverse=True)]))
        old = [n for n in range(box.count, 0, -1) if n not in new]
        blocks = [
            *self._notes("Latest", new),
            *self._writing(),
            *treaties_in_force(self.sitting, with_terms=True),
            *self._notes("Earlier", old[: self.draft.shown]),
        ]
        if len(old) > self.draft.shown:
            blocks.append(
                Choices("", [Button("Older notes", self.page.edit(shown=self.draft.shown + _PAGE))], 1)
            )
        return Form("Notes and deals" if self.kinds else "Secret notes", blocks)

    def _name(self, who: str) -> str:
        return "you" if who == self.viewer else "the GM" if who == GM else self.world.name(who)

    def _to_button(self, who: str, *, chosen: list[str] | None = None, one: bool = False) -> Button:
        """It sends, unless it is one of several to choose from."""
        button = Button(self.world.name(who), owner="" if who == GM else who, key=f"to/{who}")
        button.icon = "shield" if who == GM else ""
        if chosen is None:
            button.answer, button.key = Send([who]), f"send/{who}"
        else:
            button.edit = (
                self.page.edit(to=[who], asks_place=None) if one else self.page.edit(to=toggled(chosen, who))
            )
            button.selected = who in chosen
        return button

    def _words(self, label: str, lines: int = 2) -> Field:
        return Field(words_field(self.sitting, self.viewer), label, lines=lines)

    def _send(self, label: str, to: list[str], proposal: Proposal | None = None) -> Button:
        refusal = None if to else Refusal("Choose whom it is for.")
        if to and proposal:
            note = Note(sender=self.viewer, to=to, text="", turn=self.world.turn)
            refusal = refusal_of(deals.check, self.game, self.world, note, proposal, self.viewer)
        return Button(
            label, answer=Send(to, proposal), icon="letter", tone="primary", refusal=refusal, key="send"
        )

    def _writing(self) -> list[Block]:
        page, readers = self.page, deals.readers(self.sitting, self.viewer)
        if not readers:
            return [Text("The computer plays every seat, so there is nobody to write to.", "muted")]
        blocks: list[Block] = [self._words("Your note", 3)]
        if self.draft.kind == "several":
            chosen = [who for who in readers if who in self.draft.to]
            blocks.append(Choices("To all of these", [self._to_button(w, chosen=chosen) for w in readers], 2))
            return [*blocks, Choices("", [self.back, self._send("Send", chosen)], 2)]
        buttons = [self._to_button(who) for who in readers]
        if len(readers) > 1:
            buttons.append(Button("Several", page.edit(kind="several")))
        blocks.append(Choices("Send it to", buttons, min(2, len(buttons))))
        if not self.rules.allows_notes(self.world) and self.viewer != GM:
            blocks.append(Text("In this game, notes go only to the GM.", "muted", self.rules.rule))
        more = {
            "deal": Button("Offer a deal", page.start_over(kind="deal"), icon="gold"),
            "treaty": Button("Propose a treaty", page.start_over(kind="treaty"), icon="peace"),
        }
        if self.kinds:
            blocks.append(Choices("Or", [more[kind] for kind in self.kinds], len(self.kinds)))
        settings, switch = settings_of(self.world), self.rules.deals_switch
        if settings and switch and self.others and "deal" not in self.kinds:
            title = type(settings).model_fields[switch].title
            told = f"Deals are off. The GM can change the rules, and turn on “{title}”."
            blocks.append(Text(told, "muted", self.rules.rule))
        return blocks

    def _chosen(self) -> list[str]:
        return self.others if len(self.others) == 1 else [s for s in self.others if s in self.draft.to]

    def _deal(self) -> Form:
        draft, chosen = self.draft, self._chosen()[:1]
        if draft.choosing == "gives" or (draft.choosing and chosen):
            return self._places(draft.choosing, self.viewer if draft.choosing == "gives" else chosen[0])
        gives, asks = Goods(gold=draft.gives_gold, place=draft.gives_place), Goods()
        blocks: list[Block] = [
            Choices("With", [self._to_button(seat, chosen=chosen, one=True) for seat in self.others], 2),
            Group("You give", self._goods("gives", gives)),
        ]
        # Under fog, even which places another holds is a secret.
        if not self.game.fog:
            asks = Goods(gold=draft.asks_gold, place=draft.asks_place)
            blocks.append(Group("In return", self._goods("asks", asks, nobody=not chosen)))
        if self.rules.allows_notes(self.world):
            blocks.append(self._words("A few words, if you like"))
        told = "Everybody is then told."
        if self.game.fog:
            told = "No other player is told, but any who can see the place will notice."
        elif self.rules.gold(self.world, self.viewer) is not None and self.rules.gold_is_secret(self.world):
            told = "Everybody is then told of any place, but not of the gold."
        blocks.append(Text(f"It happens when they accept. {told}", "muted", self.rules.rule))
        send = self._send("Send the offer", chosen, Proposal(kind="deal", gives=gives, asks=asks))
        return Form("Offer a deal", blocks, [self.back, send])

    def _goods(self, side: str, goods: Goods, *, nobody: bool = False) -> list[Block]:
        rows: list[Block] = []
        if (purse := self.rules.gold(self.world, self.viewer)) is not None:
            mine = side == "gives"
            most = min(purse, MOST_UNITS) if mine else MOST_UNITS
            to = self.page.sets(f"{side}_gold")
            detail = f"You have {purse}" if mine else ""
            gold = number("Gold", goods.gold, to, most=most, by=(-5, 1, 5, 20), detail=detail, icon="gold")
            for step in gold.buttons:
                step.key = f"{side}/{step.label}"
            rows.append(gold)
        choose = Button("Change" if goods.place else "Choose", self.page.edit(choosing=side), counts=False)
        choose.key, choose.refusal = (
            f"{side}/place",
            Refusal("First choose whom it is with.") if nobody else None,
        )
        name = deals.called(self.world, goods.place) if goods.place else "No place"
        return [
            *rows,
            Row(name, detail=self.rules.with_a_place if goods.place else "", icon="flag", buttons=[choose]),
        ]

    def _places(self, side: str, giver: str) -> Form:
        choose, name = self.page.sets(f"{side}_place", choosing=None), partial(deals.called, self.world)
        places = sorted(self.rules.places(self.world, giver), key=name)
        buttons = [Button(name(place), choose(place), owner=giver, key=f"place/{place}") for place in places]
        listing = Choices("", buttons, 2) if buttons else Text("None can change hands just now.", "warning")
        blocks: list[Block] = [listing, Text(self.rules.with_a_place, "muted", self.rules.rule)]
        prompt = "Which place do you give?" if side == "gives" else "Which place do you ask for?"
        return Form(prompt, blocks, [Button("No place", choose(None))])

    def _treaty(self) -> Form:
        chosen, turns = self._chosen(), self.draft.turns
        lengths = {n: str(n) if n else "All" for n in _LENGTHS}
        told = (
            f"You promise not to attack one another {deals.term(self.game, turns)}. Once all have accepted, "
            "the treaty and its terms are public. So is breaking it."
        )
        blocks: list[Block] = [
            Choices("With", [self._to_button(seat, chosen=chosen) for seat in self.others], 2),
            pick_one(f"{self.game.turn_word}s after this one", lengths, turns, self.page.sets("turns"), 4),
            self._words("Further terms, if any"),
            Text(told, "muted", self.rules.rule),
        ]
        send = self._send("Propose it", chosen, Proposal(kind="treaty", turns=turns))
        return Form("Propose a treaty", blocks, [self.back, send])

    def _notes(self, heading: str, numbers: list[int]) -> list[Block]:
        cards = [self._note(n, note) for n in numbers if (note := note_of(self.sitting, self.viewer, n))]
        return [Text(heading, "heading"), *cards] if cards else []

    def _note(self, n: int, note: Note) -> Group:
        when = f"{self.game.turn_word} {note.turn}" if note.turn else "Set-up"
        head = Row(
            f"{sentence(self._name(note.sender))} to {listed(map(self._name, note.to))}",
            detail=f"{when} · published" if note.published else when,
            icon="shield" if note.sender == GM else "",
            owner="" if note.sender == GM else note.sender,
        )
        words: list[Block] = [Text(note.text)] if note.text else []
        if note.proposal:
            return Group("", [head, *self._proposal(n, note, words)])
        may_broadcast = self.viewer == GM or self.rules.allows_notes(self.world)
        if note.sender == self.viewer and may_broadcast and not note.published:
            question = "Show this note to everybody, and put it in the gazette?"
            head.buttons = [Button("Publish", answer=Act("publish", n), confirm=question, key=f"publish/{n}")]
        elif note.sender != self.viewer and len(note.to) > 1 and may_broadcast:
            to_all = self.page.edit(kind="several", to=[note.sender, *note.to])
            head.buttons = [Button("Reply to all", to_all, counts=False, key=f"reply/{n}")]
        return Group("", [head, *words])

    def _proposal(self, n: int, note: Note, words: list[Block]) -> list[Block]:
        if (proposal := proposal_in(self.sitting, note)) is None:
            return [*words, Text("This offer has lapsed.", "muted")]
        mine, now = note.sender == self.viewer, standing(self.world, note, proposal)
        if proposal.kind == "treaty":
            terms = Row(
                "A treaty of peace", detail=sentence(deals.term(self.game, proposal.turns)), icon="peace"
            )
        else:
            give, get = (proposal.gives, proposal.asks) if mine else (proposal.asks, proposal.gives)
            sides = [
                f"you {verb} {deals.in_words(self.world, g)}"
                for verb, g in (("get", get), ("give", give))
                if g
            ]
            land = self.rules.with_a_place if give.place or get.place else ""
            terms = Row(sentence(", and ".join(sides)), detail=land, icon="flag" if land else "gold")
        blocks = [terms, *words]
        if now != "open":
            return [*blocks, Text(f"{sentence(now)}.", "good" if now == "agreed" else "muted")]
        if mine or self.viewer in proposal.accepted:
            awaited = listed(self.world.name(seat) for seat in note.to if seat not in proposal.accepted)
            withdraw = Button("Withdraw", answer=Act("withdraw", n), key=f"withdraw/{n}")
            return [*blocks, Row(f"Waiting for {awaited}", buttons=[withdraw])]
        accept = Button("Accept", answer=Act("accept", n), icon="tick", tone="primary", key=f"accept/{n}")
        return [
            *blocks,
            Choices("", [Button("Decline", answer=Act("decline", n), key=f"decline/{n}"), accept], 2),
        ]
