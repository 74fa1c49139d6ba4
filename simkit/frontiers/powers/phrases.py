"""The words that fill the placeholders in a tile's powers."""

import re

from simkit.core.pieces.placeholders import (
    SIGNED_PLACEHOLDER,
    count_placeholder,
    kind_placeholder,
    measure_placeholder,
    reward_placeholder,
    selection_placeholder,
)
from simkit.core.pieces.selections import Description
from simkit.frontiers.kernel.rules import ALIEN_TECH, GENES, NOVELTY, RARE, Measure, Timing, Trait

KIND_WORDS = {"Novelty": NOVELTY, "Rare": RARE, "Genes": GENES, "Alien-tech": ALIEN_TECH}
KEYWORDS = {
    "Alien": Trait.ALIEN,
    "Imperium": Trait.IMPERIUM,
    "Rebel": Trait.REBEL,
    "Terraforming": Trait.TERRAFORMING,
    "Uplift": Trait.UPLIFT,
}
QUALITIES = {
    **KEYWORDS,
    "large": Trait.LARGE,
    "variable-VP": Trait.VARIABLE_VP,
    "gray": Trait.GRAY,
    "military": Trait.MILITARY,
    "production": Trait.PRODUCTION,
    "windfall": Trait.WINDFALL,
}
POWER_WORDS = {
    f"a{'n' * (timing == Timing.EXPLORE)} {timing.name.lower()}": Trait.EXPLORE_POWER << timing
    for timing in Timing
    if timing < Timing.OTHER
}
MEASURES = {
    "chips": Measure.CHIPS,
    "credits": Measure.CREDITS,
    "military": Measure.MILITARY,
    "goods": Measure.GOODS,
    "unused colonists": Measure.COLONISTS,
    "kinds of colony": Measure.KINDS,
    "keywords": Measure.KEYWORDS,
    "types of power": Measure.POWER_TYPES,
    "consume powers": Measure.CONSUME_POWERS,
    "stockpiled goods": Measure.STOCKPILED_GOODS,
    "stockpiled worlds": Measure.STOCKPILED_WORLDS,
    "stockpiled credits": Measure.STOCKPILED_CREDITS,
}
_NOUNS = {"development": Trait.DEVELOPMENT, "tile": 0}
_UNITS = {
    "vp": ("VP", "VP"),
    "credits": ("credit", "credits"),
    "colonists": ("colonist", "colonists"),
}


class Selection(Description):
    """A description of tiles that are yet to be placed."""

    KINDS, QUALITIES, POWERS = KIND_WORDS, QUALITIES, POWER_WORDS
    NOUNS = {"world": Trait.WORLD, "colony": Trait.WORLD, **_NOUNS}


class EmpireSelection(Selection):
    """A description of an empire's tiles, among which a world is a colony."""

    NOUNS = {"colony": Trait.WORLD, "world": Trait.WORLD, **_NOUNS}


PLACEHOLDERS = {
    "n": count_placeholder("amount"),
    "less": count_placeholder("amount", 0),
    "vp": count_placeholder("vp", -20),
    "signed": SIGNED_PLACEHOLDER,
    "reward": reward_placeholder(_UNITS),
    "kind": kind_placeholder(KIND_WORDS),
    "measure": measure_placeholder(MEASURES),
    "unit": measure_placeholder(
        {re.sub(r"s\b", "", word): value for word, value in MEASURES.items()}
    ),
    "tiles": selection_placeholder("TILES", Selection, "tiles"),
    "held": selection_placeholder("TILES", EmpireSelection, "tiles"),
}
