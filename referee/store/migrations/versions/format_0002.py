"""Adds the laid board, and two switches for play from home.

A game with no laid board is taken to be in step with its table.
"""

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, LargeBinary, String, false, true

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("game", Column("joining", Boolean, nullable=False, server_default=true()))
    op.add_column("game", Column("unattended", Boolean, nullable=False, server_default=false()))
    op.create_table(
        "laid",
        Column("game", String, ForeignKey("game.id", ondelete="CASCADE"), primary_key=True),
        Column("board", LargeBinary, nullable=False),
    )
