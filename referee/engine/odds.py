"""The chances of a battle, in the form that every game reports them."""

from dataclasses import dataclass, field

from referee.engine.words import percent, sentence


@dataclass(frozen=True, slots=True)
class Odds:
    attacker: float
    defender: float
    neither: float = 0.0
    attacker_left: dict[int, float] = field(default_factory=dict)
    """The chance that the attacker is left standing with each strength."""
    defender_left: dict[int, float] = field(default_factory=dict)
    policy: str = ""
    """How casualties were assumed to be taken."""
    error: float = 0.0
    """For an estimate, half the width of its 95% interval."""
    parts: str = ""
    """Where the battle may not be reached: the chances that the attacker's is made of."""

    @property
    def exact(self) -> bool:
        return self.error == 0.0

    @property
    def footnote(self) -> str:
        """The small print that goes with the figures."""
        how = "Exact." if self.exact else f"An estimate, good to {self.error * 100:.1f} points."
        neither = f"Both fall: {percent(self.neither)}." if self.neither > 1e-9 else ""
        policy = f"{sentence(self.policy).rstrip('.')}." if self.policy else ""
        return " ".join(part for part in (neither, how, policy) if part)
