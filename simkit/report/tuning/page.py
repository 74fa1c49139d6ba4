"""`simkit tune`: its page, and what Python gets back."""

import os
from pathlib import Path
from typing import Any

from simkit.lab.tune import tuning as lab
from simkit.lab.tune.opponent.history import Sources
from simkit.lab.tune.study import StudySource
from simkit.report.parts.labels import in_words
from simkit.report.parts.page import REPORT, card_texts, experiment_files, page_files, write_under
from simkit.report.parts.results import Results
from simkit.report.parts.sections import pictures_in, tables_in
from simkit.report.tuning.answer import NO_VERDICT, answer, disagreement, reached
from simkit.report.tuning.search import search_sections
from simkit.report.tuning.set_up import set_up_sections, set_up_summary
from simkit.report.tuning.set_up_card import CARD_PAGE, card_page, card_text
from simkit.report.tuning.sweep import sweep_sections, sweep_summary
from simkit.report.tuning.wording import effort
from simkit.runs import defaults
from simkit.runs.bots.seating import Bots


class Tuning(Results):
    """What a study found. There is no winner without a target, or if too few games finish."""

    def __init__(self, found: lab.Tuned) -> None:
        confirmation = found.confirmation
        self.folder = found.folder
        self.changes: dict[tuple[str, ...], Any] = dict(found.changes or {})
        """The winner's values, each by its key in a scenario: `("house", "chip_pool")`."""
        self.scenario: Path | None = found.scenario
        """The winner, as a scenario's file."""
        self.shortlist: list[lab.Offer] = list(found.offers)
        """The winner and any others that would do, each with `edit`, `changes` and `scenario`."""
        self.reached = reached(found)
        """Whether every estimate from fresh games is within its target, with no card dead."""
        self.warnings = [*found.caveats.warnings, *disagreement(found)]
        """Of unfinished games, and of bots that disagree."""
        self.card: str | None = None
        """For the solitaire robot, its set-up for each start world, as text."""
        pages = {}
        if found.opponent:
            summary, sections = [NO_VERDICT], set_up_sections(found, found.opponent)
            if found.scenario:
                summary = [*set_up_summary(found, found.opponent), *disagreement(found)]
                self.card = card_text(found, found.opponent)
                pages[CARD_PAGE] = card_page(found, found.opponent)
        elif confirmation is None:
            summary, sections = sweep_summary(found), sweep_sections(found)
        elif found.scenario is None:
            summary, sections = [NO_VERDICT, effort(found)], search_sections(found, confirmation)
        else:
            summary = answer(found)
            sections = search_sections(found, confirmation)
        study, summary = found.study, [*found.caveats.sentences, *summary]
        title = f"{study.keys.description or study.name}: {study.scenario.game.describe()}"
        tables = {table.name: table.frame for table in tables_in(sections)}
        super().__init__(title, summary, tables, pictures_in(sections))
        links = dict.fromkeys(pages, "The set-up card, to print")
        texts = card_texts(found.baseline)
        files = experiment_files("study", title, sections, summary, texts, links=links)
        self.page = write_under(self.folder, REPORT, files | page_files(pages, {}, ()))


def tune(
    study: StudySource,
    *,
    games: int | None = None,
    seed: int = defaults.SEED,
    jobs: int | None = None,
    out: str | os.PathLike[str] | None = None,
    bots: Bots | None = None,
    second_bots: Bots | None = None,
    history: Sources | None = None,
    quiet: bool = False,
    allow_code: bool = False,
) -> Tuning:
    """Carry out a study, a TOML file or a dict, as `simkit tune` does. The same call resumes.

    `games` is the most that one candidate plays. `history` is a person's games against the robot.
    """
    plan = lab.StudyPlan(games, seed, jobs, bots, second_bots, quiet, allow_code, in_words, history)
    return Tuning(lab.tune(study, plan, out))
