"""Moving a game from one campaign to another."""

from sqlalchemy import delete, update
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import col, select

from referee.store.database import Database
from referee.store.tables import CampaignRow, GameRow


def refile(database: Database, game: str, campaign: CampaignRow) -> None:
    with database.transaction() as session:
        session.exec(insert(CampaignRow).values(campaign.model_dump()).on_conflict_do_nothing())
        session.exec(update(GameRow).where(col(GameRow.id) == game).values(campaign=campaign.id))
        in_use = select(GameRow.campaign).where(col(GameRow.campaign).is_not(None))
        session.exec(delete(CampaignRow).where(col(CampaignRow.id).not_in(in_use)))
