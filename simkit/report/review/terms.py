"""What a review calls a piece, its strength and its use, for each role."""

from dataclasses import dataclass

from simkit.core.lexicon import Lexicon, Noun
from simkit.lab.review.assessment import Assessment
from simkit.lab.review.subjects import Role

GOAL = Noun("goal", "goals")


@dataclass(frozen=True)
class Terms:
    """In `effect`, `{}` stands for a change such as `raises a player's chance of winning by 2`."""

    noun: Noun
    peers: Noun
    effect: str
    used: str
    """Follows "it is"."""
    chances: str
    """Follows "40% of"."""
    method: str

    @property
    def use_title(self) -> str:
        """For a column."""
        return self.used.capitalize()


def terms_of(assessment: Assessment, lexicon: Lexicon) -> Terms:
    """For one piece."""
    card, world, role = lexicon.card, lexicon.start_world, assessment.piece.role
    if role == Role.DRAWN:
        drawn = lexicon.drawn_card or card
        method = (
            f"Its effect is what drawing it, and not an average published {drawn}, does to a"
            " player's chance of winning, over every draw in whole games. The draw is random, so"
            " this is a cause."
        )
        return Terms(
            card,
            drawn,
            f"Drawing it, and not an average {drawn}, {{}}",
            "placed",
            "the players who see it",
            method,
        )
    if role == Role.CHOSEN:
        method = (
            "Nobody draws it by chance. Its effect is what the players who place it would lose if"
            " they were barred from it, as the net judges three rounds later, shared among all who"
            " see it."
        )
        peers = lexicon.chosen_card or card
        return Terms(
            card, peers, "Having it on offer {}", "placed", "the players who see it", method
        )
    if role == Role.START:
        offered = assessment.reading.use is not None
        how = "offered" if offered else "dealt"
        method = f"Its effect is the win rate of the players who are {how} it, less an even share."
        return Terms(
            world, world, f"Being {how} it {{}}", "chosen", "the players who are offered it", method
        )
    if "measure" in assessment.piece.row:
        method = "Its effect is the win rate of the players who chart it, less an even share."
        return Terms(GOAL, GOAL, "Charting it {}", "in play", "games", method)
    method = (
        "Its effect is the share of its games that its holder wins, and would have lost without its"
        " points. That assumes that everyone would have played the same."
    )
    return Terms(GOAL, GOAL, "", "claimed", "its games", method)
