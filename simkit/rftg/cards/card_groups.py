"""Finding the cards that a user means by a name or by a description."""

from simkit.core.errors import InputError, unknown
from simkit.core.names import name_key, plain
from simkit.rftg.cards.deck import printed_names
from simkit.rftg.cards.records import fill_selector
from simkit.rftg.kernel.parts import Selector
from simkit.rftg.kernel.rules import fits
from simkit.rftg.powers.descriptions import Selection
from simkit.rftg.ruleset import Ruleset

_EXAMPLES = ("world", "development", "military world", "production world", "windfall world")


def cards_meant(ruleset: Ruleset, text: str, other_words: tuple[str, ...] = ()) -> list[int]:
    """The numbers of a card's copies, or of the cards that fit, say, `Rebel military world`.

    A published card that this deck lacks means none. `other_words` are only for the hint.
    """
    catalog = ruleset.catalog
    if catalog.find(text):
        return list(catalog.copies(text))
    if name_key(text) in map(name_key, printed_names()):
        return []
    selector = Selector()
    try:
        fill_selector(selector, Selection.parse(plain(text) or "?"), catalog)
    except InputError:
        choices = [*other_words, *_EXAMPLES, *catalog.cards]
        raise unknown("card or kind of card", text, choices) from None
    return [card for card in range(1, catalog.size + 1) if fits(ruleset.rules, selector, card)]
