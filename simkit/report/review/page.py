"""`simkit review`: its page, and what Python gets back."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from simkit.analysis.text_table import text_table
from simkit.core.lexicon import Lexicon, Noun
from simkit.core.shell import quoted
from simkit.lab.folders import Out
from simkit.lab.review.assessment import Assessment
from simkit.lab.review.experiment import Request, Reviewed, is_sheet, play_review
from simkit.lab.review.verdicts import DEAD, IN_RANGE, TOO_STRONG, UNCLEAR
from simkit.report.comparison.game import GameChanges
from simkit.report.comparison.wording import Sides
from simkit.report.parts.page import REPORT, experiment_files, write_under
from simkit.report.parts.profiles import card_texts
from simkit.report.parts.results import Results
from simkit.report.parts.sections import pictures_in, tables_in
from simkit.report.parts.words import are, listed
from simkit.report.review import sections, tables
from simkit.report.review.sentences import Sentences
from simkit.report.review.terms import terms_of
from simkit.runs import defaults
from simkit.runs.bots.seating import Bots
from simkit.runs.progress import Reporter, counted
from simkit.runs.scenario import Scenario, ScenarioSource

SIDES = Sides("without your changes", "with your changes")
MOST_GAME_FINDINGS = 2
"""In the summary. The page has them all."""
_ORDER = TOO_STRONG, DEAD, UNCLEAR, IN_RANGE


def _gravest_first(assessments: Sequence[Assessment]) -> list[Assessment]:
    def rank(one: Assessment) -> tuple[int, float]:
        strength = one.reading.strength
        return _ORDER.index(one.verdict), -strength.value if strength else 0

    return sorted(assessments, key=rank)


def _tally(assessments: Sequence[Assessment], lexicon: Lexicon) -> str:
    nouns: Counter[Noun] = Counter(terms_of(one, lexicon).noun for one in assessments)
    verdicts = Counter(one.verdict for one in assessments)
    whole = listed([noun.counted(count) for noun, count in nouns.items()])
    parts = listed([f"{are(count)} {verdict}" for verdict, count in verdicts.items()])
    return f"Of your {whole}, {parts}."


def _verdicts(assessments: Sequence[Assessment], lexicon: Lexicon) -> list[str]:
    """Each that is out of range has a paragraph, and those in range share one."""
    if not assessments:
        return [f"No {lexicon.card} or goal is new or changed, so there is no verdict."]
    said = [Sentences(one, lexicon) for one in assessments]
    if len(said) == 1:
        (says,) = said
        return [f"{says.headline()} {says.suggestion() or says.fair_price()}".strip()]
    told = [f"{s.headline()} {s.suggestion()}".strip() for s in said if s.verdict != IN_RANGE]
    if fine := [says.name for says in said if says.verdict == IN_RANGE]:
        told.append(f"{listed(fine)} {'is' if len(fine) == 1 else 'are'} in range.")
    return [_tally(assessments, lexicon), *told]


def _source(found: Reviewed) -> str:
    text = f"These findings describe the bots that played: {found.compared.b.bots}"
    if any(one.styles for one in found.assessments):
        text += ", and the expert's styles"
    elif found.assessments:
        text += ". The expert's net for this game has no styles, so none was tried"
    return f"{text}. The review played {counted(found.games, 'game')}."


class Review(Results):
    """A verdict on each new or changed card, start world and goal."""

    folder: Path | None = None
    page: Path | None = None
    suggested: Path | None = None
    """The scenario with every suggestion applied. All three are None if nothing was changed."""

    def __init__(self, found: Reviewed | Scenario) -> None:
        assessments = [] if isinstance(found, Scenario) else _gravest_first(found.assessments)
        self.verdicts = tables.verdicts(assessments)
        """A row for each, as in `review.csv`, with those that are out of range first."""
        if isinstance(found, Scenario):
            scenario = quoted("base" if is_sheet(found.place) else found.place)
            text = (
                f"Nothing is new or changed in {found.place}, so there is nothing to review. For"
                f" the balance of its {found.game.lexicon.card.plural}, make a report:"
                f" simkit run {scenario} --report"
            )
            super().__init__(found.game.describe(), [text], {"review": self.verdicts}, [])
        else:
            self._write(found, assessments)

    def _write(self, found: Reviewed, assessments: Sequence[Assessment]) -> None:
        compared, title = found.compared, found.scenario.game.describe()
        lexicon = compared.b.lexicon
        edited = [*compared.changed_cards, *(one.piece.name for one in assessments)]
        game = GameChanges(compared.differences, lexicon, SIDES, edited)
        findings = [] if found.caveats.mostly_unfinished else game.findings()
        told = [finding.text for finding in findings]
        summary = [*found.caveats.sentences, *_verdicts(assessments, lexicon)]
        if told and any(one.verdict in (TOO_STRONG, DEAD) for one in assessments):
            told[0] = f"What follows is of your set as it stands, before any edit. {told[0]}"
        summary += [*told[:MOST_GAME_FINDINGS], _source(found)]
        parts = [game.section("What it does to the game", compared.threshold, told)]
        if assessments:
            first = sections.overview(assessments, lexicon), *sections.pieces(assessments, found)
            parts = [*first, *parts, sections.numbers(assessments, found.partners)]
        frames = {"review": self.verdicts} | {table.name: table.frame for table in tables_in(parts)}
        super().__init__(title, summary, frames, pictures_in(parts))
        self.folder, self.suggested = found.folder, found.suggested
        files = experiment_files(
            "review", title, parts, summary, card_texts(compared.a, compared.b)
        )
        self.page = write_under(found.folder, REPORT, files)

    def __str__(self) -> str:
        columns, parts = sections.VERDICT_COLUMNS[:-1], [super().__str__()]
        rows = [[column.cell(row).text for column in columns] for row in self.verdicts.to_dicts()]
        if rows:
            titles = [column.title.lower() for column in columns]
            parts.append(text_table(titles, rows, range(2, len(columns))))
        if self.verdicts["suggestion"].count():
            parts.append(f"With every suggestion applied, the scenario is {self.suggested}")
        return "\n\n".join(parts)


def review_of(
    scenario: ScenarioSource,
    request: Request,
    out: Out,
    reporter: Reporter,
    check: Callable[[], None] = lambda: None,
) -> Review:
    """`check` is called from time to time, and may raise to end it."""

    def tell(assessment: Assessment, lexicon: Lexicon) -> str:
        return Sentences(assessment, lexicon).headline()

    return Review(play_review(scenario, request, out, reporter, tell, check))


def review(
    scenario: ScenarioSource,
    *,
    against: ScenarioSource | None = None,
    games: int | None = None,
    seed: int = defaults.SEED,
    jobs: int | None = None,
    out: str | os.PathLike[str] | None = None,
    bots: Bots | None = None,
    allow_code: bool = False,
    quiet: bool = False,
) -> Review:
    """Judge what is new or changed in a scenario, as `simkit review` does. The same call resumes.

    `against` is by default the same scenario with the published cards. `games` is the most for one
    run. `bots` are by default the scenario's, or `expert:depth=0`.
    """
    request = Request(against, games, seed, jobs, bots, allow_code).checked()
    return review_of(scenario, request, out, Reporter(quiet))
