"""The kernel's entry points, for the code that every game shares."""

from simkit.core.base.bindings import Bindings
from simkit.frontiers.kernel import batch, flow, handicap, hidden, invariants, scoring, table

BINDINGS = Bindings(
    table=table.Table,
    phases=table.Phase,
    steps=table.Step,
    endings=table.Ending,
    faults=invariants.Fault,
    advance=flow.advance,
    apply=flow.apply,
    copy_table=flow.copy_table,
    deal_hidden=hidden.deal_hidden,
    winners=scoring.winners,
    first_fault=invariants.first_fault,
    bot_key=batch.bot_key,
    play_on=batch.play_on,
    play_batch=batch.play_batch,
    hide_barred=handicap.hide_barred,
    pick_with_handicap=handicap.pick_with_handicap,
)
