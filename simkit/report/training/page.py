"""`simkit train`: its learning curve and its page."""

from pathlib import Path

from simkit.lab.training import Training
from simkit.report.parts.page import REPORT, experiment_files, write_under
from simkit.report.parts.sections import Picture, Section
from simkit.report.parts.tables import Average, Column, Table, unfinished_column
from simkit.report.training import figures
from simkit.report.training.exploit import exploit_section


def curve_table(training: Training) -> Table:
    """The learning curve's points."""
    columns = [Column("games", "Games"), Average("ratio", f"Times par against {training.opponent}")]
    columns += unfinished_column(training.curve)
    return Table("learning_curve", "Learning curve", training.curve, columns)


def write_training(training: Training) -> Path:
    """Write `report/index.html` in a training folder."""
    note = (
        f"One seat plays by the policy alone, in a field of {training.opponent}, on the same deals"
        " at each point. 1 is an even share of the wins."
    )
    picture = Picture(
        "learning_curve",
        "Strength, with its 95% interval.",
        lambda: figures.learning_curve(training.curve),
    )
    section = Section("Learning curve", [note], [picture], [curve_table(training)])
    caveats = training.notice.splitlines()
    sections = [exploit_section(training.exploit), section] if training.exploit else [section]
    files = experiment_files("training", training.description, sections, caveats)
    return write_under(training.folder, REPORT, files)
