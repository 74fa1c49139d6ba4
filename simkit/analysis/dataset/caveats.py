"""What a reader must know of some games before any result that is built on them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from simkit.analysis.dataset.parts import Part
from simkit.core.game import Game
from simkit.runs.games import game_class
from simkit.runs.progress import counted

ROUND_LIMIT = "round_limit"
"""The `end_reason` of an unfinished game."""
MOST_UNFINISHED = 0.5
"""With a larger share of unfinished games, there is no verdict at all."""


@dataclass(frozen=True)
class Completion:
    """Some games under one set of rules."""

    name: str
    games: int
    unfinished: int
    round_limit: int

    @property
    def share(self) -> float:
        """Of the games that are unfinished."""
        return self.unfinished / max(1, self.games)


def share_text(part: int, whole: int) -> str:
    """A percentage that never rounds to none or to all."""
    if part == whole:
        return "all"
    if part < whole / 1000:
        return "under 0.1%"
    return f"{min(0.999, part / whole):.1%}"


@dataclass(frozen=True)
class Caveats:
    """Unfinished games, partial runs, and stand-in or assumed values."""

    played: tuple[Completion, ...] = ()
    shortfalls: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()

    @classmethod
    def of_games(
        cls, game: type[Game], rules: Mapping[str, Any], games: int, unfinished: int, name: str = ""
    ) -> "Caveats":
        """`rules` are those of `Game.resolved`, and `name` tells these games from any others."""
        played = Completion(name, games, unfinished, rules["settings"][ROUND_LIMIT])
        return cls((played,), (), tuple(filter(None, [game.notice(rules)])))

    @classmethod
    def of_part(cls, part: Part, games: int, unfinished: int, name: str = "") -> "Caveats":
        """The same for some games of a run."""
        manifest = part.manifest
        return cls.of_games(game_class(manifest.game), manifest.rules, games, unfinished, name)

    @classmethod
    def if_partial(cls, part: Part, name: str) -> "Caveats":
        """For a run that is taken as it stands."""
        text = (
            f"{name} is partial: it has {part.games:,} of the"
            f" {counted(part.manifest.games, 'game')} asked for. The command that began it"
            " finishes it."
        )
        return cls(shortfalls=(text,) * bool(part.shortfall()))

    @classmethod
    def gathered(cls, caveats: Iterable["Caveats"]) -> "Caveats":
        """Those of several, with nothing said twice."""
        every = list(caveats)
        return cls(
            tuple(played for one in every for played in one.played),
            tuple(dict.fromkeys(text for one in every for text in one.shortfalls)),
            tuple(dict.fromkeys(text for one in every for text in one.notices)),
        )

    @property
    def unfinished(self) -> int:
        """How many games hit the round limit."""
        return sum(played.unfinished for played in self.played)

    @property
    def mostly_unfinished(self) -> bool:
        """Whether that is so of any one set of games."""
        return any(played.share > MOST_UNFINISHED for played in self.played)

    def _unfinished_text(self) -> str:
        games = sum(played.games for played in self.played)
        limits = sorted({played.round_limit for played in self.played if played.unfinished})
        text = (
            f"{counted(self.unfinished, 'game')} hit the round limit of"
            f" {' or '.join(map(str, limits))}. That is "
        )
        share = f"{share_text(self.unfinished, games)} of the {games:,} played"
        text += "every game played" if self.unfinished == games else share
        worst = max(self.played, key=lambda played: played.share)
        if worst.name and worst.share > self.unfinished / games:
            text += f", and {share_text(worst.unfinished, worst.games)} of those {worst.name}"
        text += (
            ". Such a game is unfinished, and is scored as it stood. No verdict is given that"
            " unfinished games could overturn."
        )
        advice = " Check that the rules and the bots let a game end, or raise round_limit."
        return text + advice * self.mostly_unfinished

    @property
    def warnings(self) -> list[str]:
        """Of unfinished games, and then of partial runs."""
        unfinished = [self._unfinished_text()] if self.unfinished else []
        return [f"Warning: {text}" for text in (*unfinished, *self.shortfalls)]

    @property
    def sentences(self) -> list[str]:
        """What opens every result, the gravest first."""
        return [*self.warnings, *self.notices]

    def __str__(self) -> str:
        """The sentences, one on each line."""
        return "\n".join(self.sentences)
