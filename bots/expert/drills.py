"""A drill: a few games of one scenario, and the slopes that they give the net."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from simkit.core.bot import CompiledBot, Entrant, link_bot
from simkit.core.kernel.batch import MAX_PARTNERS
from simkit.core.kernel.keys import deal_key, derive, fraction
from simkit.core.learning import Course
from simkit.core.native import Record, address_of
from simkit.core.vectors import aligned, floats

from ..knowledge import knowledge_of
from .kernel.card_rows import learn_cards
from .kernel.self_play import Practice, practise
from .weights import Weights, learned_cells, load_net, new_net
from .workspace import equip

EDITED_SHARE = 0.3
SPARRING_PERCENT = 10

Lesson = tuple[Weights, int]
"""The slopes, and the number of games."""


@dataclass(frozen=True)
class Drill:
    """What to play."""

    number: int
    weights: Weights
    sharpness: float
    margin_worth: float
    distilling: bool
    decisions: int


class _Bench:
    """One thread's working memory."""

    def __init__(self, partners: Sequence[Entrant], variant: Any) -> None:
        bots = [partner.make() for partner in partners]
        compiled = [
            bot for bot in bots if isinstance(bot, CompiledBot) and bot.compiled_address(variant)
        ]
        self.partners = compiled[:MAX_PARTNERS]
        self.practice = aligned(Practice)
        self.net, self.slopes = new_net(), new_net()
        kinds = knowledge_of(variant.game).records
        self.table, self.set_up = kinds["table"](), kinds["set_up"]()
        self.records: list[Record] = []
        self.practice.table, self.practice.set_up = address_of(self.table), address_of(self.set_up)
        self.practice.slopes = self.slopes
        self.practice.searcher.net, self.practice.searcher.rounds = self.net, 1


_local = threading.local()


def _bench_for(course: Course) -> _Bench:
    if getattr(_local, "game", None) is not course.games[0]:
        _local.game, _local.bench = (
            course.games[0],
            _Bench(course.partners, course.games[0].variant),
        )
    bench: _Bench = _local.bench
    return bench


def run_drill(course: Course, drill: Drill) -> Lesson:
    """In any thread, on any machine."""
    bench, game = _bench_for(course), course.games[drill.number % len(course.games)]
    practice, key = bench.practice, deal_key(course.seed, drill.number)
    edits = derive(key, 1) if fraction(derive(key, 0)) < EDITED_SHARE else None
    rules = knowledge_of(game.name).prepare(bench.set_up, game, bench.net, edits)
    bench.records = equip(practice.searcher, game.name)
    load_net(bench.net, drill.weights, game.name, rules)
    floats(bench.slopes.cells)[:] = 0
    practice.players, practice.key = game.players, derive(key, 2)
    practice.sharpness, practice.searcher.margin_worth = drill.sharpness, drill.margin_worth
    practice.distilling, practice.wanted = drill.distilling, drill.decisions
    practice.sparring_percent, practice.partner_count = SPARRING_PERCENT, len(bench.partners)
    for policy, partner in zip(practice.partners, bench.partners, strict=False):
        link_bot(policy, partner, game.variant)
    practise(practice)
    learn_cards(bench.net, bench.slopes)
    slopes = {part: cells.copy() for part, cells in learned_cells(bench.slopes).items()}
    return slopes, practice.games
