"""What players may do among themselves: pass notes, strike deals and sign treaties."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import ClassVar, Generic

from referee.engine.narration import Say
from referee.engine.step import W


class Diplomacy(Generic[W]):
    """As it stands, it allows notes and nothing else. A game subclasses it for deals and treaties."""

    rule: ClassVar[str] = ""
    treaties: ClassVar[bool] = False
    """Whether they can be signed. If so, give `attacked`."""
    deals_switch: ClassVar[str] = ""
    """The setting that allows deals. While it is off, players are told that the GM could turn it on."""
    with_a_place: ClassVar[str] = ""
    """A sentence on what else changes hands with a place."""

    def allows_notes(self, world: W) -> bool:
        """Whether players may write straight to one another. They can always write to the GM."""
        return True

    def allows_deals(self, world: W) -> bool:
        return bool(self.deals_switch and attrgetter(f"settings.{self.deals_switch}")(world))

    def attacked(self, world: W, seat: str, answer: object) -> Iterable[str]:
        """The owners whom a decision attacks. It is asked about every kind of answer, legal or not."""
        return ()

    def places(self, world: W, seat: str) -> Sequence[str]:
        """Those that a seat could give away just now. Others see this list, unless the game has `fog`."""
        return ()

    def cede(self, world: W, place: str, taker: str, say: Say) -> None:
        """Change its owner. That much has been announced."""
        raise NotImplementedError

    def gold(self, world: W, seat: str) -> int | None:
        """None in a game with no money."""
        return None

    def pay(self, world: W, payer: str, payee: str, amount: int) -> None:
        raise NotImplementedError

    def gold_is_secret(self, world: W) -> bool:
        return True
