"""The balance bench on the console."""

from referee.console.bench.page import BenchPage

__all__ = ["BenchPage"]
