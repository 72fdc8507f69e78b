"""The monkey's notes, deals and treaties. Each note has words of its own, for its readers alone."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from referee.engine.blocks import Button, Field, walk
from referee.engine.errors import Refusal
from referee.kit.testing.faults import Leak
from referee.kit.testing.inspection import Screens, printed
from referee.screens.mail import Act, Send
from referee.sitting.mail import note_of
from referee.table.mail import mail, mark_read, tap_mail
from referee.table.table import Table

_MOST_TAPS = 10

Choose = Callable[[str, list[Button]], Button]
"""Picks among a form's buttons, given what the form is for."""


class Letters:
    def __init__(self, table: Table, game: str, rng: Random, choose: Choose, trail: list[str]) -> None:
        self.table, self.game, self.rng, self.choose, self.trail = table, game, rng, choose, trail
        self._readers: dict[str, list[str]] = {}
        """By each secret note's words."""

    def open(self, viewer: str) -> None:
        """Tap about as far as an answer. Whoever is sent an offer usually looks at it at once."""
        mark_read(self.table, self.game, viewer)
        for _ in range(_MOST_TAPS):
            form = mail(self.table, self.game, viewer)
            if not (buttons := [button for button in form.buttons() if not button.refusal]):
                return
            # There are so many ways to send a plain note that offers would seldom be made or taken.
            likely = [b for b in buttons if b.tone == "primary" or b.icon in ("gold", "peace")]
            button = self.choose(form.prompt, likely if likely and self.rng.random() < 0.7 else buttons)
            words = f"<words {len(self.trail)}>"
            fields = [block.name for block in walk(form.blocks) if isinstance(block, Field)]
            self.trail.append(f"{viewer} taps {button.key!r} in {form.prompt!r}")
            self._note(viewer, button.answer, words)
            # A deal that can't be paid for is refused only when it is accepted.
            with suppress(Refusal):
                for _ in range(1 + (self.rng.random() < 0.1)):
                    tap_mail(self.table, self.game, viewer, button.key, dict.fromkeys(fields, words))
            if isinstance(button.answer, Send) and button.answer.proposal and self.rng.random() < 0.7:
                for reader in button.answer.to:
                    self.open(reader)
            if button.answer is not None:
                return

    def _note(self, viewer: str, answer: object, words: str) -> None:
        match answer:
            case Send(to, proposal) if not (proposal and proposal.kind == "treaty"):
                self._readers[words] = [viewer, *to]
            case Act("publish", number):
                with self.table.sitting(self.game) as sitting:
                    if note := note_of(sitting, viewer, number):
                        self._readers.pop(note.text, None)

    def check(self, screens: Screens) -> None:
        for viewer, screen in screens.items():
            sent = printed(screen) + (repr(mail(self.table, self.game, viewer)) if viewer else "")
            for words, readers in self._readers.items():
                if viewer not in readers and words in sent:
                    raise Leak(f"{viewer} can read a note between {readers}")
