"""The true position, and beside it what each side believes. A side's screens read only its own part."""

from typing import Literal

from pydantic import Field

from referee import kit
from referee.games.campaign.scenario import Force, Prose, Situation
from referee.games.campaign.settings import CampaignSettings

Heading = Literal["Marches", "Sightings", "Contacts", "Holdings", "Letters", "Accounts", "Other news"]


class Sighting(kit.Model):
    owner: str
    at: str
    turn: int
    size: str
    """A band or a number, short enough for a counter."""
    known: str = ""
    """Its name and units, if it is an ally or was met."""


class Letter(kit.Model):
    sender: str
    to: str
    """Either may be `GM`."""
    text: Prose
    turn: int


class Posted(kit.Model):
    """A letter as the umpire knows it."""

    letter: Letter
    state: Literal["riding", "held", "arrived"] = "riding"
    to_ride: int = 0
    shown_to: list[str] = []


class Report(kit.Model):
    turn: int = 0
    sections: dict[Heading, list[str]] = {}
    planted: list[Sighting] = []
    """The umpire's false sightings, which go on to the map when the report is sent."""


class Beliefs(kit.Model):
    holders: dict[str, str] = {}
    sightings: dict[str, Sighting] = {}
    """The last of each force, by its key."""
    in_sight: list[str] = []
    letters: list[Letter] = []
    report: Report | None = None


class Eve(kit.Model):
    """How things stood when the orders came in. Until its report comes, a side is shown this (O18)."""

    forces: dict[str, Force]
    beliefs: dict[str, Beliefs]


class Contact(kit.Model):
    site: str
    """A place or a border."""
    forces: dict[str, str]
    """Where each stood."""
    told: list[str]
    """The sides in it and their allies. Nobody else learns of it."""
    on_table: bool = False
    roll: str = ""
    settled: bool = False


class CampaignWorld(kit.BoardWorld, Situation):
    board: kit.Board = Field(exclude=True, repr=False)
    settings: CampaignSettings
    phase: Literal["Orders", "March", "Contacts"] = "Orders"

    impulse: int = 0
    stopped: list[str] = []
    trails: dict[str, list[str]] = {}
    """The places that each force has been in this turn, from where it began."""
    met_on: dict[str, list[str]] = {}
    """The forces that have met on each border."""
    contacts: list[Contact] = []

    beliefs: dict[str, Beliefs] = {}
    eve: Eve | None = None
    published: Beliefs = Beliefs()
    """What the room knows (O21)."""
    drafts: dict[str, Report] = {}
    """Each side's report on this turn, until it is sent."""
    post: dict[int, Posted] = {}
    letters_written: int = 0
    holding_post: bool = False
    """Every letter waits for the umpire."""

    def called(self, place: str) -> str:
        return self.board.called(place)

    def whose(self, key: str) -> str:
        force = self.forces[key]
        return f"{force.name} ({self.name(force.owner)})"

    def note(self, seat: str, heading: Heading, text: str) -> None:
        """Add a line to a side's coming report."""
        if seat in self.sides:
            self.drafts.setdefault(seat, Report()).sections.setdefault(heading, []).append(text)

    def contact_at(self, site: str) -> Contact:
        return next(contact for contact in self.contacts if contact.site == site)

    def title_of(self, contact: Contact) -> str:
        return f"Contact at {self.called(contact.site)}"

    def audience(self, parked: str) -> list[str] | None:
        return next((contact.told for contact in self.contacts if self.title_of(contact) == parked), None)


Steps = list[kit.Step[CampaignWorld]]
