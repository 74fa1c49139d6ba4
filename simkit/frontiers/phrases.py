"""The words that fill the gaps in a tile's powers."""

import re

from simkit.core.gaps import SIGNED_GAP, count_gap, kind_gap, measure_gap, reward_gap, selection_gap
from simkit.core.selections import Description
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


class Holding(Selection):
    """A description of an empire's tiles, among which a world is a colony."""

    NOUNS = {"colony": Trait.WORLD, "world": Trait.WORLD, **_NOUNS}


GAPS = {
    "n": count_gap("amount"),
    "less": count_gap("amount", 0),
    "vp": count_gap("vp", -20),
    "signed": SIGNED_GAP,
    "reward": reward_gap(_UNITS),
    "kind": kind_gap(KIND_WORDS),
    "measure": measure_gap(MEASURES),
    "unit": measure_gap({re.sub(r"s\b", "", word): value for word, value in MEASURES.items()}),
    "tiles": selection_gap("TILES", Selection, "tiles"),
    "held": selection_gap("TILES", Holding, "tiles"),
}
