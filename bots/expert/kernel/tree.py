"""What a search has learned about the mover's later decisions: a tree of its information sets.

A node is found by a hash of the mover's picks and of what it could see on the way, never of a
hidden card or a face-down choice. So the mover cannot play differently in states that it could not
tell apart. A node keeps how each option did against the net's own forecast, which leaves out most
of the luck of the deal.
"""

from math import sqrt
from typing import Annotated

from simkit.core.compiling.native import Key, Real, Record, Wide, ref
from simkit.core.kernel.keys import derive

from .network import LOGIT_VALUE, Activations

EDGES = 1 << 14
PROBES = 8
MAX_PATH = 24
PRIOR_VISITS = 8.0
"""How many visits it takes for an option's own results to count as much as the policy."""
EXPLORATION_BONUS = 0.04


class Edge(Record):
    """One option at one node."""

    key: Key
    search: Wide  # that it belongs to; an edge of an earlier one is free
    visits: Wide
    advantage: Real  # the rollout's value less the net's forecast, summed over visits


class Tree(Record):
    """A hash table of edges, and the path of the iteration under way."""

    node: Key
    search: Wide
    depth: int
    path: Annotated[list[int], MAX_PATH]
    predicted: Annotated[list[Real], MAX_PATH]
    edges: Annotated[list[Edge], EDGES]


def begin_search(tree: Tree) -> None:
    """Forget every edge."""
    tree.search = tree.search % 0x7FFFFFFE + 1


def begin_iteration(tree: Tree, node: Key) -> None:
    """Go back to the node that one of the root's candidates leads to."""
    tree.node = node
    tree.depth = 0


def _find_edge(tree: Tree, key: Key) -> int:
    """Its place, or a free one, or -1 if the table is too full."""
    for probe in range(PROBES):
        place = ((key >> 20) + probe) & (EDGES - 1)
        if tree.edges[place].search != tree.search or tree.edges[place].key == key:
            return place
    return -1


def _claim_edge(tree: Tree, key: Key, predicted: float) -> None:
    place = _find_edge(tree, key)
    if place < 0 or tree.depth == MAX_PATH:
        return
    edge = ref(tree.edges[place])
    if edge.search != tree.search:
        edge.key, edge.search, edge.visits, edge.advantage = key, tree.search, 0, 0.0
    tree.path[tree.depth] = place
    tree.predicted[tree.depth] = predicted
    tree.depth += 1


def descend(tree: Tree, activations: Activations, predicted: float) -> int:
    """The mover's pick at a later decision: the policy's logit, corrected by results so far."""
    node = derive(derive(tree.node, activations.moment), activations.revealed)
    best, best_score = 0, 0.0
    for index in range(activations.choice_count):
        choice = ref(activations.choices[index])
        place = _find_edge(tree, derive(node, choice.code))
        visits, advantage = 0, 0.0
        if place >= 0 and tree.edges[place].search == tree.search:
            visits, advantage = tree.edges[place].visits, tree.edges[place].advantage
        prior = LOGIT_VALUE * choice.logit + EXPLORATION_BONUS / sqrt(1 + visits / 4)
        score = prior + advantage / (visits + PRIOR_VISITS)
        if index == 0 or score > best_score:
            best, best_score = index, score
    tree.node = derive(node, activations.choices[best].code)
    _claim_edge(tree, tree.node, predicted)
    return activations.choices[best].option


def back_up(tree: Tree, value: float) -> None:
    """Credit the iteration's path with how it ended."""
    for depth in range(tree.depth):
        edge = ref(tree.edges[tree.path[depth]])
        edge.visits += 1
        edge.advantage += value - tree.predicted[depth]
