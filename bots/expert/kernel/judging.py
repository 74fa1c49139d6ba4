"""What a pick gave up: the winning chance of the best option, less its own.

The pick and the policy's best few other options are rolled out from the same deals of the cards
that the seat could not see. Each option's lead over the pick has a Gaussian prior, which the
rollouts update. The larger a loss may be, the more rollouts it gets, so that the largest are the
surest and not the luckiest.
"""

from math import sqrt
from typing import Annotated

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Key, Link, Real, Record, Wide, ref, view
from simkit.core.kernel.keys import derive
from simkit.core.kernel.ledger import Verdict

from .hooks import DecisionClass
from .network import LOGIT_VALUE, ROUNDS_SCALE, Activations, Forecast, evaluate
from .race import lateness_of, stakes_of
from .rollout import Searcher, determinize, roll_out

MAX_RIVALS = 4
NOISE_PRIOR_SAMPLES = 2.0
NO_LOGIT = -1e30
FAR = 1 << 20
DECIDED = 0.05
HOPELESS = 0.05
"""An option that the policy puts further behind the pick gets no deal for the endgame's sake."""
SAME = 1e-5
"""Two forecasts that are closer than this are of one position."""


class Judge(Record):
    """A searcher, and how hard it looks."""

    verdict: Verdict
    searcher: Link[Searcher]
    doubt: Real  # standard deviations added to a lead, to give the most that it may be
    small_loss: Real  # one that may be no larger gets no rollout
    patience: Real  # deals for a loss that may be twice that; they grow with its square
    least_loss: Real  # where the order of picks may not matter, a smaller one counts as none
    most_deals: int
    endgame: Real  # with fewer rounds left, each option gets a deal unless the game is decided
    large_loss: Real  # one that seems larger is judged again, further ahead
    far_rounds: int
    far_deals: int


class _Rival(Record):
    """Another option. Each number is of its lead over the pick."""

    code: Wide
    deals: int
    prior: Real
    total: Real
    squares: Real
    lead: Real
    error: Real


class _Hearing(Record):
    size: int
    chosen: Wide
    in_any_order: bool  # the pick may be one of several, as in paying, whose order does not matter
    last_round: bool  # one pick may then decide the game, and its rollouts are short
    deviation: Real  # of the prior
    noise: Real  # of one deal, usually
    rivals: Annotated[list[_Rival], MAX_RIVALS]


def _take_logit(activations: Activations, code: int) -> float:
    """That of an option, which is then struck out. One that the net skipped has the lowest."""
    lowest = activations.choices[0].logit
    for index in range(activations.choice_count):
        choice = ref(activations.choices[index])
        logit = choice.logit
        if choice.code == code:
            choice.logit = NO_LOGIT
            return logit
        lowest = min(lowest, logit)
    return lowest


def _open_hearing(judge: Judge, hearing: _Hearing, activations: Activations) -> None:
    """Little hangs on a lost game, but a won one can be thrown away."""
    win, kind = activations.forecasts[Forecast.WIN], activations.decision_class
    stakes = stakes_of(activations)
    minor = kind in (DecisionClass.DETAIL, DecisionClass.EARLY_DISCARD)
    at_risk = 1.0 if win > 0.5 else stakes
    hearing.deviation = at_risk * (0.03 + 0.2 * lateness_of(activations)) * (0.4 if minor else 1.0)
    rounds_left = ROUNDS_SCALE * activations.forecasts[Forecast.ROUNDS]
    hearing.last_round = rounds_left < judge.endgame and DECIDED < win < 1 - DECIDED
    hearing.noise = hearing.deviation * (2.4 if kind == DecisionClass.PLAN else 1.0)
    hearing.in_any_order = minor or (kind == DecisionClass.PLAN and activations.actions > 1)
    own = _take_logit(activations, hearing.chosen)
    while hearing.size < (1 if kind == DecisionClass.EARLY_DISCARD else MAX_RIVALS):
        best = ref(activations.choices[0])
        for index in range(activations.choice_count):
            if activations.choices[index].logit > best.logit:
                best = ref(activations.choices[index])
        if best.logit < NO_LOGIT / 2:
            return
        rival = ref(hearing.rivals[hearing.size])
        rival.code, rival.error = best.code, hearing.deviation
        rival.prior = LOGIT_VALUE * stakes * (best.logit - own)
        too_close = hearing.in_any_order and rival.prior < judge.least_loss
        rival.lead = min(0.0, rival.prior) if too_close else rival.prior
        best.logit = NO_LOGIT
        hearing.size += 1


def _update(hearing: _Hearing, rival: _Rival, difference: float) -> None:
    rival.deals += 1
    rival.total += difference
    rival.squares += difference * difference
    mean = rival.total / rival.deals
    scatter = max(0.0, rival.squares - mean * rival.total)
    usual = NOISE_PRIOR_SAMPLES * hearing.noise * hearing.noise
    variance = (scatter + usual) / (rival.deals - 1 + NOISE_PRIOR_SAMPLES) / rival.deals
    prior = hearing.deviation * hearing.deviation
    weight = prior / (prior + variance)
    rival.lead = rival.prior + weight * (mean - rival.prior)
    rival.error = sqrt(weight * variance)


def _leader(hearing: _Hearing) -> _Rival:
    best = ref(hearing.rivals[0])
    for index in range(hearing.size):
        if hearing.rivals[index].lead > best.lead:
            best = ref(hearing.rivals[index])
    return best


def _is_in_doubt(judge: Judge, hearing: _Hearing, rival: _Rival) -> bool:
    if hearing.last_round and rival.deals == 0 and rival.prior > -HOPELESS:
        return True
    if hearing.in_any_order and rival.deals == 0 and rival.lead > 0:
        return rival.lead >= _leader(hearing).lead
    most = rival.lead + judge.doubt * rival.error
    excess = most / judge.small_loss - 1
    due = min(judge.most_deals, judge.patience * excess * excess)
    return excess > 0 and most >= _leader(hearing).lead and rival.deals < due


def _hear_one_deal(judge: Judge, hearing: _Hearing, table: Address, key: Key) -> bool:
    """Whether any option was still in doubt."""
    dealt, own = False, 0.0
    for index in range(hearing.size):
        rival = ref(hearing.rivals[index])
        if _is_in_doubt(judge, hearing, rival):
            if not dealt:
                determinize(judge.searcher, table, key)
                dealt, own = True, roll_out(judge.searcher, hearing.chosen)
            other = roll_out(judge.searcher, rival.code)
            _update(hearing, rival, other - own)
            # Games that have ended often tie. Forecasts do only if both picks come to the same.
            if rival.deals == 1 and 0 < own < 1 and own - SAME < other < own + SAME:
                rival.lead = rival.error = 0.0
    return dealt


def _look_further(judge: Judge, hearing: _Hearing, table: Address, key: Key) -> float:
    """The leader's lead on new deals, which owe nothing to the luck that made it the leader."""
    searcher, rival = judge.searcher, _leader(hearing)
    rival.prior, rival.deals, rival.total, rival.squares = rival.lead, 0, 0.0, 0.0
    hearing.deviation = 0.5 * rival.lead
    searcher.rounds = judge.far_rounds
    while rival.deals < judge.far_deals and rival.lead > judge.large_loss:
        searcher.search += 1
        determinize(searcher, table, derive(key, FAR + rival.deals))
        _update(hearing, rival, roll_out(searcher, rival.code) - roll_out(searcher, hearing.chosen))
    return rival.lead


@exported
def judge_pick(table: Address, memory: Address, chosen: int, key: Key) -> int:
    """Leave a verdict on the option of this code."""
    judge = view(Judge, memory)
    searcher = judge.searcher
    evaluate(searcher.net, table, searcher.activations)
    judge.verdict.win_chance = searcher.activations.forecasts[Forecast.WIN]
    hearing = _Hearing()
    hearing.chosen = chosen
    _open_hearing(judge, hearing, searcher.activations)
    searchable = searcher.activations.decision_class != DecisionClass.UNSEARCHABLE
    searcher.rounds, deals = 1, 0
    searcher.search += 1
    while searchable and _hear_one_deal(judge, hearing, table, derive(key, deals)):
        deals += 1
    loss = _leader(hearing).lead
    if searchable and loss > judge.large_loss:
        loss = _look_further(judge, hearing, table, key)
    judge.verdict.loss = max(0.0, min(1.0, loss))
    return 0
