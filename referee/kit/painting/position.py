"""A position as the GM types it in. Every game's has this one shape."""

from collections import Counter

from referee.engine.scene import border_id
from referee.engine.world import Model, Units

LAND = "land"
"""The layer of a territory's own holder."""

Value = int | str | list[str]


class Stack(Model):
    """One owner's pieces in one place."""

    layer: str = LAND
    place: str
    """A territory, an ocean or a border id. For pieces that are crossing, the end that they came from."""
    towards: str = ""
    owner: str = ""
    counts: dict[str, Units] = {}

    @property
    def site(self) -> str:
        """Where it is drawn and tapped."""
        return border_id(self.place, self.towards) if self.towards else self.place

    @property
    def key(self) -> str:
        """No two stacks of a position share this. A territory has one holder, whoever that is."""
        return "/".join((self.layer, self.place, self.towards, "" if self.layer == LAND else self.owner))

    def count(self, kind: str) -> int:
        return self.counts.get(kind, 0)


class Position(Model):
    """All that the GM has painted and typed."""

    stacks: list[Stack] = []
    facts: dict[str, Value] = {}
    """Whatever isn't on the map, by each fact's id. One that is left out has its usual value."""

    def on(self, layer: str) -> list[Stack]:
        return [stack for stack in self.stacks if stack.layer == layer]

    def holders(self) -> dict[str, str]:
        """The owner of each territory that has been painted."""
        return {stack.place: stack.owner for stack in self.on(LAND)}

    def pieces(self, owner: str) -> Counter[str]:
        return sum((Counter(stack.counts) for stack in self.stacks if stack.owner == owner), Counter())

    def number(self, fact: str) -> int:
        value = self.facts.get(fact)
        return value if isinstance(value, int) else 0

    def pick(self, fact: str) -> str:
        value = self.facts.get(fact)
        return value if isinstance(value, str) else ""

    def several(self, fact: str) -> list[str]:
        value = self.facts.get(fact)
        return list(value) if isinstance(value, list) else []
