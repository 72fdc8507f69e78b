"""The SQLite file: its tables, migrations, backups and archives. Knows no game."""
