"""A game's own words, for the reports and prompts that every game shares."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Noun:
    """In a formatted string it is its singular."""

    singular: str
    plural: str

    def __str__(self) -> str:
        return self.singular

    @property
    def capitalized(self) -> "Noun":
        """For a title, or the start of a sentence."""
        return Noun(*(word[0].upper() + word[1:] for word in (self.singular, self.plural)))

    def counted(self, number: int) -> str:
        """Such as `1 card` or `1,000 cards`."""
        return f"{number:,} {self.singular if number == 1 else self.plural}"


@dataclass(frozen=True, kw_only=True)
class Lexicon:
    """The default nouns are those of the log's columns."""

    card: Noun = Noun("card", "cards")
    drawn_card: Noun | None = None
    """The cards that come by chance, if not all do."""
    chosen_card: Noun | None = None
    """The others, which are always on offer."""
    start_world: Noun = Noun("start world", "start worlds")
    tableau: Noun = Noun("tableau", "tableaus")
    hand: str = "hand"
    currency: str = "cards"
    """What costs are paid in: `cards` or `credits`."""
    consuming_action: str = ""
    """The action that marks a seat's switch to consuming. Without one, its first good consumed."""
    card_types: Mapping[str, str] = field(default_factory=dict)
    """Each `type` in `card_info`, and what its `cost` is called."""
    card_labels: tuple[str, ...] = ("type",)
    """The text columns of `card_info` that, read in this order, say what a card is."""
    top_cost: int | None = None
    """The cost of the dearest cards, if they are a class of their own that scores at the end."""
    actions: tuple[str, ...] = ()
    """Those of `rounds.actions`, in their proper order."""
    actions_at_once: bool = False
    """Whether every seat chooses its actions before anything happens in a round."""
    calls: str = "actions"
    """SQL on `rounds` for the list of a seat's actions, named as a scenario forces them."""
    other_names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The values of each further text column of `rounds`."""
    score_parts: Mapping[str, str] = field(default_factory=dict)
    """Each column of `players` that adds up to the score, and its title."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """The rulebook's words for its actions, and for any key that is not itself those words."""
    endings: Mapping[str, str] = field(default_factory=dict)
    """Each part of an `end_reason`, in words."""
    questions: Mapping[str, str] = field(default_factory=dict)
    """What a person is asked, by the kind of decision."""
    explanations: Mapping[str, str] = field(default_factory=dict)
    """How to read the report's `card_effects`, `cards` or `seats`, in place of the usual text."""
