"""The language of the cards' powers."""

from simkit.rftg.kernel.parts import ANY_KIND, Timing, Who
from simkit.rftg.kernel.rules import MAX_BONUS_TERMS, MAX_CARD_POWERS
from simkit.rftg.powers.advice import Adviser
from simkit.rftg.powers.descriptions import POWER_WORDS
from simkit.rftg.powers.keywords import ADJECTIVES
from simkit.rftg.powers.parts import PARTS
from simkit.rftg.powers.phrases import PLACEHOLDERS
from simkit.rftg.powers.tallies import UNITS
from simkit.rftg.powers.wordings import WORDINGS

LANGUAGE = Adviser(
    Timing,
    WORDINGS,
    PLACEHOLDERS,
    defaults={"kinds": ANY_KIND, "every": 1, "actors": Who.YOU},
    words=[
        *ADJECTIVES,
        *POWER_WORDS,
        *(unit.words for unit in UNITS),
        *(part.example for part in PARTS),
        "may spend each rival has gains loses sees keeps draws fewer less exactly least fewest",
        "development developments worlds worth tableau tableaus sets other without",
    ],
    noun="card",
    most=min(MAX_CARD_POWERS, MAX_BONUS_TERMS),
)
parse_power = LANGUAGE.parse_power
parse_powers = LANGUAGE.parse_powers
