"""Every topic of measures. General code reaches those of one game only through this list.

A topic is a module with `QUESTIONS`. It also has `tables(found, judge)` if any of its tables is
more than a question's plain answer.
"""

from simkit.analysis.measures import cards, goals, outcomes, seats, solitaire, strategy
from simkit.analysis.measures.frontiers import charted_goals, turn_order
from simkit.analysis.measures.galaxy import six_costs, tableaus
from simkit.analysis.measures.rftg import expansions, robot
from simkit.analysis.scan.questions import Count, Question

TOPICS = (
    outcomes,
    solitaire,
    robot,
    seats,
    cards,
    six_costs,
    goals,
    tableaus,
    strategy,
    expansions,
    turn_order,
    charted_goals,
)
"""In the order of a comparison's page."""
ASKINGS: tuple[Question | Count, ...] = tuple(
    asking for topic in TOPICS for asking in topic.QUESTIONS
)
QUESTIONS = {asking.table: asking for asking in ASKINGS if isinstance(asking, Question)}
