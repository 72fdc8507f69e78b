"""Starting from a position: the GM paints a game that is already on the table, and play goes on from it."""

from referee.kit.painting.canvas import Canvas, Finding
from referee.kit.painting.facts import Fact, Number, Pick, Several
from referee.kit.painting.palette import Kind, Layer
from referee.kit.painting.position import LAND, Position, Stack
from referee.kit.painting.step import Painting, offering

__all__ = [
    "LAND",
    "Canvas",
    "Fact",
    "Finding",
    "Kind",
    "Layer",
    "Number",
    "Painting",
    "Pick",
    "Position",
    "Several",
    "Stack",
    "offering",
]
