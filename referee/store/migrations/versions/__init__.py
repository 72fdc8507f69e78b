"""One file a format. Revisions are numbered, so that a newer one sorts later."""
