"""The sections of a report. General code reaches the parts of one game only through this list."""

from pathlib import Path

from simkit.analysis.findings import Findings
from simkit.report.balance import cards, goals, outcomes, robot, strategy, tiers, worlds
from simkit.report.balance.blocks import topic
from simkit.report.balance.frontiers import charted_goals, turn_order
from simkit.report.balance.galaxy import decisions, six_costs, tableaus
from simkit.report.balance.rftg import expansions
from simkit.report.parts.sections import Section

_ROBOT = "The sections that follow are of the player alone, and par is the player's own win rate."
_STRATEGY = (
    "Seats choose how to play, so these win rates show what goes with winning, not its cause."
)


def sections(found: Findings, folder: Path) -> list[Section]:
    """Those that the run has a table for, or could have with a fuller log."""
    world, card = found.lexicon.start_world.capitalized, found.lexicon.card.capitalized
    # With a priority track, a seat's number is its first place on the track.
    on_track = outcomes.SEATS if "priority" in found.sample.features else {}
    every = [
        topic(found, "The robot", [_ROBOT], robot.BLOCKS),
        tiers.tier_lists(found),
        topic(found, world.plural, [], worlds.BLOCKS),
        worlds.bots(found),
        topic(found, card.plural, [], cards.BLOCKS | six_costs.BLOCKS | cards.PAIRS),
        topic(found, "Goals", [], goals.BLOCKS | charted_goals.BLOCKS),
        topic(
            found, "Strategy", [_STRATEGY], tableaus.BLOCKS | strategy.BLOCKS | expansions.BLOCKS
        ),
        topic(found, "Turn order", [], on_track | turn_order.BLOCKS),
        topic(found, "Whole games", [], outcomes.BLOCKS | ({} if on_track else outcomes.SEATS)),
        decisions.decisions(found.sample, folder),
    ]
    return [section for section in every if section]
