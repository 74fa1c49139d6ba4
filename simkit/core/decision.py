"""What a bot is asked."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Option:
    """One thing that a player may do. `str(option)` is the text that the log holds."""

    kind: str
    card: str | None = None
    detail: str | None = None

    def __str__(self) -> str:
        return ":".join(part for part in (self.kind, self.card, self.detail) if part is not None)

    def __repr__(self) -> str:
        return f"<Option {self}>"


@dataclass(frozen=True, slots=True)
class Decision:
    """One pick from at least two options."""

    seat: int
    round: int
    phase: str
    kind: str
    options: tuple[Option, ...]

    def index(self, option: object) -> int:
        """Where an option, or its text, is in the list. Raises `ValueError` if it is not."""
        if isinstance(option, str):
            return [str(offered) for offered in self.options].index(option)
        return self.options.index(option)

    def __str__(self) -> str:
        return f"seat {self.seat}, round {self.round}, {self.phase} phase, {self.kind!r} decision"
