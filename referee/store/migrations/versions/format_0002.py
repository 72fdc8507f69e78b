"""Adds the laid board. A game with no row there is taken to be in step with its table."""

from alembic import op
from sqlalchemy import Column, ForeignKey, LargeBinary, String

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "laid",
        Column("game", String, ForeignKey("game.id", ondelete="CASCADE"), primary_key=True),
        Column("board", LargeBinary, nullable=False),
    )
