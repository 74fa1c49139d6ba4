"""The players whom a person is compared with, and the traits by which the model knows each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from simkit.analysis.stats.wilson import Floats
from simkit.lab.tune.opponent.margins import ANY_PLAYER, Prior
from simkit.runs.bots.styles import STYLES

SKILLS = {0: 1, 3: 1, 6: 1, 9: 0.7}
"""Each one's share of the games. The best is ten times as slow, and lies in line with these."""
PLAIN = "plain"
OUTSIDERS = {
    "newcomer": "expert:depth=0:weights=expert.npz",
    "careless": "expert:depth=0:error=0.25",
}
"""At any skill the expert knows the robot: it draws a game out when behind, and so makes light of a
hard set-up. Few people do. The first of these learned only against other players, and races."""
PRIORS = (
    ANY_PLAYER,
    Prior(15, 0.7, 4.5, 2),
    Prior(3.5, 0.3, 3, 0.3),
    *[Prior(2, 0.4, 1.3, 0.6)] * len(STYLES),
    *[Prior(8, 2.5, 4, 2)] * len(OUTSIDERS),
)
"""For each column of `traits`."""


class Manner(NamedTuple):
    """How a person may play, apart from how well."""

    chance: float
    """Before anything is known of them."""
    style: str = PLAIN
    outsiders: tuple[float, ...] = (0, 0)
    """The share of each of `OUTSIDERS`. The rest is the expert."""


BLENDS = (
    Manner(0.12, outsiders=(1, 0)),
    Manner(0.12, outsiders=(0, 1)),
    Manner(0.25, outsiders=(0.5, 0.5)),
    Manner(0.13, outsiders=(0.5, 0)),
    Manner(0.13, outsiders=(0, 0.5)),
)


def manners(styles: Sequence[str]) -> list[Manner]:
    """The expert's in each of these styles, and then `BLENDS`."""
    chance = (1 - sum(blend.chance for blend in BLENDS)) / len(styles)
    return [*(Manner(chance, style) for style in styles), *BLENDS]


def traits(skills: ArrayLike, each: Sequence[Manner]) -> Floats:
    """A row for each player.

    It has 1, the skill, its curve (straight off the scale), each style and each outsider.
    """
    skill = 2 * np.asarray(skills, float) / max(SKILLS) - 1
    inside = skill.clip(-1, 1)
    curve = inside * (2 * skill - inside) - 0.5
    styles = np.array([manner.style for manner in each])[:, None] == STYLES
    outsiders = np.array([manner.outsiders for manner in each], float)
    expert = np.column_stack([skill, curve, styles]) * (1 - outsiders.sum(axis=1, keepdims=True))
    return np.column_stack([np.ones_like(skill), expert, outsiders])
