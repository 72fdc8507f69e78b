"""Exporting campaigns as one portable file, and importing one that anybody may have made."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from pydantic import Field, ValidationError

from referee.boards.editor import Editor
from referee.boards.model import Board
from referee.club import boards, house_rules
from referee.club.merging import make_room, unused_name
from referee.club.position_check import PositionCheck
from referee.club.precedents import PRECEDENT, club_changes
from referee.club.uninstalled import summarise_without_rules
from referee.engine.errors import Refusal
from referee.engine.progress import giving_way
from referee.engine.words import counted
from referee.engine.world import GM, Model
from referee.games.registry import find_game
from referee.kit.house_rules import HouseRules
from referee.sitting.sitting import MODES, Sitting
from referee.store.archive_format import ArchivedGame, Manifest, Moment
from referee.store.archive_reader import Damaged, fault_in, read_archive
from referee.store.archive_writer import write_archive
from referee.store.arriving import arriving
from referee.store.database import StoreError
from referee.store.journal import ChangeSet
from referee.store.queries import document_kinds
from referee.store.tables import CampaignRow, GameRow
from referee.table.keepers import kept_documents
from referee.table.opening import clean_name, new_code
from referee.table.pending_entry import row_changes
from referee.table.table import Table
from referee.table.taps import LONGEST_NOTE


class _Ruling(Model):
    text: str = Field(max_length=LONGEST_NOTE)
    at: Moment


class _Precedent(Model):
    notes: list[_Ruling]


def _documents() -> dict[str, type[Model]]:
    """The kinds of document that travel. Anything else is about this host, and stays here."""
    return {boards.KIND: Editor, house_rules.KIND: HouseRules, **kept_documents(), PRECEDENT: _Precedent}


@dataclass(frozen=True, slots=True)
class Arrival:
    campaign: CampaignRow
    games: int
    renamed: bool
    """One of that name was here already, and has been left as it is."""
    notes: tuple[str, ...] = ()
    """What became of the boards, cards and cupboard that came with it. The last arrival has them."""

    @property
    def news(self) -> str:
        return " ".join([self.headline, *self.notes])

    @property
    def headline(self) -> str:
        beside = " The campaign that had its name is still here, unchanged." if self.renamed else ""
        return f"Imported “{self.campaign.name}” ({counted(self.games, 'game')}).{beside}"


def export_campaigns(table: Table, campaigns: Collection[str], file: IO[bytes]) -> Manifest:
    """Everything about these campaigns, secrets included, but no code and no device's key."""
    with giving_way(lambda: table.used):
        return write_archive(table.database, campaigns, _documents(), file)


@contextmanager
def staged(file: IO[bytes]) -> Iterator[Table]:
    """An archive in a scratch folder, once all its positions have loaded and its screens have been drawn."""
    with TemporaryDirectory(prefix="referee-") as folder, closing(Table(Path(folder))) as stage:
        stage.database.use_as_scratch()
        read_archive(file, stage.database, _checker)
        known = _documents()
        for kind in document_kinds(stage.database):
            if kind not in known:
                raise Damaged("documents", f"this release knows nothing of the kind {kind!r}")
            with _blamed_on(f"a {kind}"):
                for body in stage.club.all(kind).values():
                    known[kind].model_validate(body)
        for row in stage.journal.games():
            with _blamed_on(f"the game “{row.title}”"):
                _try_game(stage, row)
        yield stage


def adopt(table: Table, stage: Table) -> list[Arrival]:
    """Add a staged archive's campaigns beside those already here, under fresh codes."""
    ids = {row.id: new_code(10) for row in stage.journal.games()}
    with arriving(table.database, stage.database, ids) as incoming, table.club.lock:
        taken = {campaign.name.casefold() for campaign in table.journal.campaigns()}
        arrivals = []
        games = dict[str, GameRow]()
        for theirs in stage.journal.campaigns():
            name = unused_name(clean_name(theirs.name), taken)
            taken.add(name.casefold())
            ours = CampaignRow(id=new_code(10), name=name, created=theirs.created)
            rows = [row for row in stage.journal.games() if row.campaign == theirs.id]
            for row in rows:
                games[row.id] = GameRow(
                    **row.model_dump(exclude={"id", "campaign", "title", "join_code", "screen_code"}),
                    id=ids[row.id],
                    campaign=ours.id,
                    title=clean_name(row.title),
                    join_code=new_code(),
                    screen_code=new_code(),
                )
                games[row.id].waiting_since = time.time()
                if name != theirs.name:
                    # So that the copy doesn't tie with its original as the latest.
                    games[row.id].updated -= 0.001
            arrivals.append(Arrival(ours, len(rows), name != theirs.name))
        arrivals[-1] = replace(arrivals[-1], notes=tuple(make_room(table.club, stage.club)))
        incoming.finish([arrival.campaign for arrival in arrivals], games)
        _join_precedents(table, stage)
    return arrivals


def import_archive(table: Table, file: IO[bytes]) -> list[Arrival]:
    with giving_way(lambda: table.used), staged(file) as stage:
        return adopt(table, stage)


@contextmanager
def _blamed_on(what: str) -> Iterator[None]:
    try:
        yield
    except StoreError:
        raise
    except Refusal as refusal:
        raise Refusal(f"Nothing was imported, because of {what}. {refusal}") from None
    except ValidationError as error:
        raise Damaged(what, fault_in(error)) from None
    except Exception as error:  # A made-up position can trip the rules anywhere.
        raise Damaged(what, "it holds a position that can't be played") from error


def _checker(game: ArchivedGame, board: Board | None) -> Callable[[bytes], None]:
    """Any position may come back with an undo, or be drawn in the replay."""
    rules = None if "/" in game.rules else find_game(game.rules)
    if rules is None:
        return lambda position: None
    positions, what = PositionCheck(rules, board), f"the game “{game.title}”"

    def check(position: bytes) -> None:
        try:
            positions.check(position)
        except Exception:
            with _blamed_on(what):
                raise

    return check


def _try_game(stage: Table, row: GameRow) -> None:
    if "/" in row.rules:
        raise Refusal("A tool of the dice tray is not a game.")
    if not {seat.mode for seat in stage.journal.seats(row.id)} <= set(MODES):
        raise Refusal("One of its seats is played in a way that this release doesn't know.")
    if not find_game(row.rules):
        summarise_without_rules(stage.journal, row)
        return
    with stage.sitting(row.id) as sitting:
        club_changes(sitting.row, sitting.world)
        _check_laid(sitting)
        summary = row_changes(sitting.game, row, sitting.state)
        sitting.write(ChangeSet(game=summary | {"updated": row.updated}))
        for viewer in (None, GM, *sitting.world.seats):
            stage.screen(row.id, viewer)


def _join_precedents(table: Table, stage: Table) -> None:
    """Where both clubs have ruled on one rule, keep both rulings."""
    ours = table.club.all(PRECEDENT)
    joined = {}
    for rule, theirs in stage.club.all(PRECEDENT).items():
        notes = ours[rule]["notes"]
        known = {note["text"] for note in notes}
        if more := [note for note in theirs["notes"] if note["text"] not in known]:
            joined[rule] = {"notes": notes + more}
    table.club.put(PRECEDENT, joined)


def _check_laid(sitting: Sitting) -> None:
    """A tick that is taken back brings its pieces out again, so those must be the game's own too."""
    if (kinds := sitting.game.pieces) and sitting.difference:
        laid = sitting.difference.laid
        for piece, _ in [*laid.pieces, *(change for tick in laid.ticked for change in tick.chore.changes)]:
            if piece.figure not in kinds.knowing([piece]).figures or piece.pose not in ("", *kinds.poses):
                raise Refusal(f"Its table holds a piece that {sitting.game.title} doesn't have.")
