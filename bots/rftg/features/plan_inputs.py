"""The rest of the round as inputs: as things stand, and after each option."""

from simkit.core.compiling.native import Record, copy_into, ref
from simkit.rftg.kernel.options import Move
from simkit.rftg.kernel.parts import Trait
from simkit.rftg.kernel.prestige import PRESTIGE_TO_END
from simkit.rftg.kernel.rules import has_trait
from simkit.rftg.kernel.table import Phase, Step, Table, phase_actions

from ...expert.kernel.layers import Stream, begin_block, flag, number
from ..kernel.calendar import CONSUMING, DEVELOPING, SETTLING
from ..kernel.memos import Appraisal
from ..kernel.rest_of_consume import NO_MOVE, is_consuming, rest_of_consume
from .blocks import PLAN, PLAN_AFTER, PLANNED
from .hand import Holder
from .round_plan import (
    AS_SHOWN,
    DOUBLED,
    NO_CONSUME,
    Plan,
    Rivals,
    begin_plan,
    finish_plan,
    is_choosing_a_card,
    plan_with_card_to_choose,
    read_rivals,
    settle_on_card,
)
from .standings import economy_at

ENDING_ROWS = 4
LOW_POOL = 7


class Prospects(Record):
    """Of one decision."""

    rivals: Rivals
    start: Plan  # what is settled
    plan: Plan  # and the best that could follow


def read_prospects(holder: Holder, prospects: Prospects) -> None:
    """Fill in a fresh record."""
    read_rivals(holder.table, holder.standings, prospects.rivals)
    begin_plan(holder, prospects.start)
    plan_with_card_to_choose(holder, prospects.start, prospects.plan)
    if is_consuming(holder.table):
        rest_of_consume(holder.table, holder.player, NO_MOVE, 0, prospects.plan.gains)


def _describe_ending(stream: Stream, ends: bool, lead: int) -> None:
    if ends:
        flag(stream, lead > 0)
        flag(stream, lead < 0)
        number(stream, max(-4, min(4, lead)), 0.25)
        number(stream, max(-12, min(12, lead)), 0.1)
    else:
        stream.row += ENDING_ROWS


def _lead(holder: Holder, rivals: Rivals, plan: Plan, case: int) -> int:
    gain = plan.points + plan.gains.chips + plan.gains.optional_chips + plan.gains.prestige
    return holder.standings.scores[holder.player.seat] + gain - rivals.gains[case].best_score


def _describe_outcome(stream: Stream, holder: Holder, rivals: Rivals, plan: Plan) -> None:
    """The lead at the round's end, if the game must end, if the mover can end it, or a rival."""
    table = holder.table
    case = AS_SHOWN if plan.phases & CONSUMING or table.phase == Phase.CONSUME else NO_CONSUME
    gains, lead = ref(rivals.gains[case]), _lead(holder, rivals, plan, case)
    pool = table.chip_pool - plan.gains.chips - gains.chips
    prestige = max(plan.prestige + plan.gains.prestige, rivals.prestige)
    ends = pool <= 0 or plan.room <= 0 or rivals.room <= 0 or prestige >= PRESTIGE_TO_END
    can_end = pool <= plan.gains.optional_chips or plan.room <= plan.builds
    may_end = pool <= gains.optional_chips or rivals.room <= plan.rivals_builds
    _describe_ending(stream, ends, lead)
    _describe_ending(stream, can_end and not ends, lead)
    _describe_ending(stream, may_end and not ends, lead)
    number(stream, max(0, LOW_POOL - pool) * (not ends), 0.2)
    number(stream, plan.points, 0.2)
    number(stream, plan.builds, 0.7)
    number(stream, plan.gains.chips, 0.2)
    number(stream, plan.gains.optional_chips, 0.4)
    number(stream, plan.gains.cards, 0.2)
    number(stream, gains.best_score - rivals.gains[NO_CONSUME].best_score, 0.25)


def _describe_threat(stream: Stream, holder: Holder, rivals: Rivals, chosen: Plan) -> None:
    """The same if a rival chooses Consume: 2x, and that empties the pool."""
    plan = Plan()
    copy_into(plan, chosen)
    plan.phases |= CONSUMING
    finish_plan(holder, plan)
    pool = holder.table.chip_pool - plan.gains.chips - rivals.gains[DOUBLED].chips
    _describe_ending(stream, pool <= 0, _lead(holder, rivals, plan, DOUBLED))


def _is_threatened(holder: Holder, rivals: Rivals) -> bool:
    """A quick test that spares most decisions the work."""
    own = economy_at(holder.standings, holder.player.seat).unsold.vp + 2
    low = holder.table.chip_pool <= rivals.gains[DOUBLED].chips + 2 * own
    return low and holder.table.step == Step.ACTION


def describe_plan(stream: Stream, holder: Holder, prospects: Prospects) -> None:
    """For the table."""
    begin_block(stream, PLAN)
    _describe_outcome(stream, holder, prospects.rivals, prospects.plan)
    if _is_threatened(holder, prospects.rivals):
        _describe_threat(stream, holder, prospects.rivals, prospects.start)


def describe_planned(
    stream: Stream, holder: Holder, prospects: Prospects, appraisal: Appraisal, place: int
) -> None:
    """Whether a card's phase is to come, and so on. `place` is in the hand, or else -1."""
    is_world = has_trait(holder.table.rules, appraisal.card, Trait.WORLD)
    building = SETTLING if is_world else DEVELOPING
    if prospects.plan.phases & building == 0 or appraisal.useless:
        return
    affordable = appraisal.price + (place >= 0) <= holder.spare
    begin_block(stream, PLANNED)
    flag(stream, True)
    flag(stream, affordable)
    flag(stream, place >= 0 and (prospects.plan.used >> max(0, place)) & 1 != 0)
    offered = is_choosing_a_card(holder.table) and phase_actions(holder.table.phase) & building != 0
    if offered and place >= 0 and _is_offered(holder.table, appraisal.card):
        plan = Plan()
        copy_into(plan, prospects.start)
        settle_on_card(holder, plan, place)
        finish_plan(holder, plan)
        begin_block(stream, PLAN_AFTER)
        _describe_outcome(stream, holder, prospects.rivals, plan)


def _is_offered(table: Table, card: int) -> bool:
    """An option to place a card is that card's number."""
    offered = False
    for option in table.options[: table.option_count]:
        offered |= option == card
    return offered


def describe_plan_after(
    stream: Stream, holder: Holder, prospects: Prospects, move: int, argument: int
) -> None:
    """For an action, for placing no card, and for a way to consume."""
    table, rivals = holder.table, prospects.rivals
    chooses = move in (Move.ACTION, Move.PRESTIGE_ACTION)
    if not (holder.plans and (chooses or is_choosing_a_card(table) or is_consuming(table))):
        return
    plan = Plan()
    copy_into(plan, prospects.start)
    plan.actions |= argument * chooses
    plan.phases |= argument * chooses
    chosen = Plan()
    copy_into(chosen, plan)
    finish_plan(holder, plan)
    if is_consuming(table):
        rest_of_consume(table, holder.player, move, argument, plan.gains)
    begin_block(stream, PLAN_AFTER)
    _describe_outcome(stream, holder, rivals, plan)
    if _is_threatened(holder, rivals):
        _describe_threat(stream, holder, rivals, chosen)
