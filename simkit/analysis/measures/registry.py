"""Every topic of measures. General code reaches those of one game only through this list.

A topic is a module with `QUESTIONS`. It also has `tables(found, test)` if any of its tables is
more than a question's plain answer.
"""

from simkit.analysis.measures import cards, goals, outcomes, partners, seats, solitaire, strategy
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
    partners,
    six_costs,
    goals,
    tableaus,
    strategy,
    expansions,
    turn_order,
    charted_goals,
)
"""In the order of a comparison's page."""
AGGREGATES: tuple[Question | Count, ...] = tuple(
    aggregate for topic in TOPICS for aggregate in topic.QUESTIONS
)
QUESTIONS = {
    aggregate.table: aggregate for aggregate in AGGREGATES if isinstance(aggregate, Question)
}
