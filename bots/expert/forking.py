"""Playing forks: `Judge.play_forks`."""

import ctypes
from collections.abc import Sequence

import numpy as np

from simkit.core.bot import Entrant, all_compiled, link_bots
from simkit.core.compiling.native import address_of
from simkit.core.game import Game
from simkit.core.judging import Forked, Forks, Moment
from simkit.core.kernel.keys import deal_key

from ..knowledge import Variety, knowledge_of
from .bots import ExpertBot
from .kernel.forks import MAX_MOMENTS, MAX_PICKS, Fork, Forker, play_each_fork
from .kernel.rollout import Searcher

STAND_IN = Entrant("expert:depth=0", lambda: ExpertBot(depth=0))
"""Plays for a bot that is written in Python."""


def _seated(game: Game, bots: Sequence[Entrant], bars: Sequence[str]) -> Sequence[Entrant]:
    def compiled(bot: Entrant) -> Entrant:
        plays = bot if all_compiled([bot.make()], game.variant) else STAND_IN
        return Entrant(bot.name, lambda: game.handicap(plays.make(), 0, bars)) if bars else plays

    seated = {bot: compiled(bot) for bot in set(bots)}
    return game.held_to_plan([seated[bot] for bot in bots])


def _write(fork: Fork, moment: Moment, forks: Forks) -> None:
    fork.deal, fork.rotation = deal_key(forks.seed, moment.deal), moment.rotation
    fork.pick_count = min(len(moment.picks), MAX_PICKS)
    ctypes.memmove(address_of(fork.picks), moment.picks, fork.pick_count)
    fork.seat, fork.first_round = moment.seat, moment.round
    fork.last_round = max(1, moment.round) + forks.rounds - 1


def play_forks(searcher: Searcher, forks: Forks, moments: Sequence[Moment]) -> Forked:
    """`searcher` has the net for the edited game."""
    forker, game, knowledge = Forker(), forks.edited, knowledge_of(forks.edited.name)
    forker.searcher, forker.players, forker.follows = searcher, game.players, forks.follows
    forker.card = game.variant.catalog.names.index(forks.card)
    kept_alive: list[object] = [
        link_bots(policies.seats, _seated(game, forks.bots, bars), game.variant)
        for policies, bars in ((forker.own, forks.bars), (forker.others, ()))
    ]
    for name, rules in (("stored", forks.stored), ("edited", game)):
        table, set_up = (knowledge.records[kind]() for kind in ("table", "set_up"))
        knowledge.prepare(set_up, rules, searcher.net, Variety())
        setattr(forker, name, address_of(table))
        setattr(forker, f"{name}_set_up", address_of(set_up))
        kept_alive += table, set_up
    results: list[tuple[float, float]] = []
    for start in range(0, len(moments), MAX_MOMENTS):
        block = moments[start : start + MAX_MOMENTS]
        forker.count, written = len(block), forker.forks[: len(block)]
        for fork, moment in zip(written, block, strict=True):
            _write(fork, moment, forks)
        play_each_fork(forker)
        results += [(one.value, one.placed) if one.reached else (np.nan, np.nan) for one in written]
    return Forked(*np.array(results).reshape(-1, 2).T)
