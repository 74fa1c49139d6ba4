"""What is left of a round."""

from simkit.rftg.kernel.table import Action, Phase, Table, phase_actions

EXPLORING = Action.EXPLORE_5 | Action.EXPLORE_1_1
DEVELOPING = Action.DEVELOP | Action.DEVELOP_2
SETTLING = Action.SETTLE | Action.SETTLE_2
CONSUMING = Action.CONSUME_TRADE | Action.CONSUME_2X


def actions_to_come(table: Table) -> int:
    """The actions whose phases this round has yet to reach."""
    if table.phase <= Phase.SELECT:
        return 2 * Action.PRODUCE - 1
    actions = 0
    for phase in range(table.phase + 1, Phase.ROUND_END):
        actions |= phase_actions(phase)
    return actions


def has_consumed(table: Table, seat: int) -> bool:
    """Whether a seat's turn in the Consume phase under way is over."""
    place = (seat + table.rules.players - table.first_seat) % table.rules.players
    return table.phase == Phase.CONSUME and place < table.turn
