"""The first format."""

from typing import Any

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Float, ForeignKey, Integer, LargeBinary, String

revision = "0001"
down_revision = None


def _required(kind: Any, names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names.split()]


def _key(name: str, kind: Any = String) -> Column[Any]:
    return Column(name, kind, primary_key=True)


def _game() -> Column[Any]:
    return Column("game", String, ForeignKey("game.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table("campaign", _key("id"), *_required(String, "name"), *_required(Float, "created"))
    op.create_table(
        "game",
        _key("id"),
        Column("campaign", String, ForeignKey("campaign.id")),
        *_required(String, "rules preset title join_code screen_code"),
        *_required(Float, "created updated waiting_since"),
        *_required(Boolean, "table_dice odds"),
        *_required(Integer, "timer entries rewinds fresh_dice"),
        *_required(JSON, "preset_settings summary claims"),
    )
    for column in ("campaign", "join_code", "screen_code"):
        op.create_index(f"ix_game_{column}", "game", [column])
    op.create_table("game_board", _game(), *_required(LargeBinary, "board"))
    op.create_table("seat", _game(), _key("seat"), *_required(String, "mode key_hash"))
    op.create_table(
        "entry",
        _game(),
        _key("number", Integer),
        *_required(Float, "at"),
        *_required(String, "actor kind label"),
        *_required(Integer, "turn live before"),
        Column("undoes", Integer),
        *_required(Boolean, "revealed"),
        *_required(JSON, "input lines"),
        *_required(LargeBinary, "snapshot"),
    )
    op.create_index("entry_undoes", "entry", ["game", "undoes"])
    op.create_index("entry_turn", "entry", ["game", "turn", "number"])
    op.create_table("ledger", _game(), _key("key"), *_required(String, "source"), *_required(JSON, "values"))
    op.create_table("draft", _game(), _key("key"), *_required(JSON, "draft"))
    op.create_table(
        "document", _key("kind"), _key("id"), *_required(Float, "created"), *_required(JSON, "body")
    )
    op.create_table("photo", _key("id"), *_required(LargeBinary, "jpeg"))
