"""The language of the cards' powers."""

from simkit.core.pieces.language import Language
from simkit.rftg.kernel.rules import ANY_KIND, MAX_BONUS_TERMS, MAX_CARD_POWERS, Timing
from simkit.rftg.powers.phrases import ADJECTIVES, MEASURES, PLACEHOLDERS, POWER_WORDS
from simkit.rftg.powers.wordings import WORDINGS

LANGUAGE = Language(
    Timing,
    WORDINGS,
    PLACEHOLDERS,
    defaults={"times": 1, "kinds": ANY_KIND},
    words=[*ADJECTIVES, *MEASURES, *POWER_WORDS],
    noun="card",
    most=min(MAX_CARD_POWERS, MAX_BONUS_TERMS),
)
parse_power = LANGUAGE.parse_power
parse_powers = LANGUAGE.parse_powers
