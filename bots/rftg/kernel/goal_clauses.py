"""What placing a card can do for one clause of a goal."""

from simkit.core.compiling.native import ref
from simkit.rftg.kernel.parts import Clause, Count, Who
from simkit.rftg.kernel.rules import Rules, count_at, fits


def rewards_more(rules: Rules, clause: Clause) -> bool:
    """Whether having more of one's own brings a clause nearer."""
    return clause.least > 0 and count_at(rules, clause.count).whose & Who.YOU != 0


def is_counted(rules: Rules, count: Count, card: int) -> bool:
    """Whether a card fits a count's description, or a member of its set."""
    for member in range(count.size):
        if fits(rules, ref(count.subjects[member]), card):
            return True
    return False
