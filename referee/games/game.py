"""Where `referee.kit.game` used to be."""

from referee.old_names import old_names_of

__getattr__ = old_names_of(__name__)
