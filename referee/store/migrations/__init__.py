"""Alembic migrations. `referee.store.database` runs them whenever it opens a file."""
