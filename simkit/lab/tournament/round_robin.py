"""A round robin. Each pairing is an ordinary run, and all are played on the same deals."""

import functools
import itertools
import math
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from simkit.analysis.dataset.caveats import MOST_UNFINISHED, ROUND_LIMIT, Caveats
from simkit.analysis.frame_html import frame_html
from simkit.analysis.run import Run
from simkit.analysis.stats.rates import numbers
from simkit.analysis.stats.wilson import ALPHA, Floats, clustered_wilson
from simkit.core.errors import InputError
from simkit.core.html_text import block, paragraph
from simkit.lab.folders import Experiment
from simkit.lab.tournament.ratings import anytime_half_width, fixed_half_width, ratings
from simkit.runs import defaults
from simkit.runs.arguments import checked_games, checked_jobs, checked_log, checked_seed
from simkit.runs.bots.seating import Bots, Seating, as_list, find_bots
from simkit.runs.progress import Reporter, counted, designers_notes
from simkit.runs.runner import play_seated
from simkit.runs.scenario import Scenario, ScenarioSource, load_scenario

MAX_BOTS = 20
FIRST_LOOK_DEALS = 50
GROWTH = 1.5

Play = Callable[..., Path]


@dataclass(frozen=True)
class Tournament:
    """The results. Each estimate `x` comes with `x_low` and `x_high`, its 95% interval."""

    folder: Path
    description: str
    players: int
    stops_early: bool
    ratings: pl.DataFrame
    """Each `bot` and its `rating`, the best first.

    A bot that won or lost every game has an infinite rating, and a bound on one side only.
    """
    head_to_head: pl.DataFrame
    """The `win_rate` of one seat of `bot` in a `field` of another, and its `ratio` to par."""
    verdicts: pl.DataFrame
    """For each pair: the `edge` of `bot` over `rival`, and who is `stronger`, if that is clear."""
    notice: str = ""
    """What a reader must know first: unfinished games, and stand-in or assumed values."""

    def __repr__(self) -> str:
        return (
            f"{self.notice}\n<Tournament {self.folder}: {', '.join(self.ratings['bot'])}>".lstrip()
        )

    def _repr_html_(self) -> str:
        tables = map(frame_html, (self.ratings, self.head_to_head, self.verdicts))
        caveats = map(paragraph, self.notice.splitlines())
        return block(paragraph(self.description, bold=True), *caveats, *tables)


class _RoundRobin:
    def __init__(
        self, scenario: Scenario, field: Seating, folder: Path, stops_early: bool, play: Play
    ) -> None:
        self.scenario, self.field, self.folder, self.play = scenario, field, folder, play
        self.seats, self.stops_early = scenario.game.players, stops_early
        self.pairs = list(itertools.combinations(range(len(field.specs)), 2))
        self.lone: dict[tuple[int, int], Floats] = {}
        self.unfinished: dict[tuple[int, int], Floats] = {}
        """The share of each deal's games that hit the round limit."""

    def _play_lone(self, bot: int, other: int, deals: int) -> None:
        order = [bot, *[other] * (self.seats - 1)]
        specs, entrants = self.field.specs, self.field.entrants
        seating = Seating(tuple(specs[i] for i in order), tuple(entrants[i] for i in order))
        names = [re.sub(r"[^\w.=-]+", "_", self.field.names[i])[:40] for i in (bot, other)]
        out = self.folder / f"{bot + 1}-{other + 1}-{names[0]}-vs-{names[1]}"
        self.play(seating, games=deals * self.seats, out=out)
        run, played = Run(out), pl.col("game_id") < deals * self.seats
        seats = run.players.filter(played, bot=self.field.names[bot]).sort("game_id").select("win")
        games = run.games.filter(played).sort("game_id").select(pl.col("end_reason") == ROUND_LIMIT)
        self.lone[bot, other], self.unfinished[bot, other] = (
            rows.collect().to_numpy().reshape(deals, self.seats).mean(axis=1, dtype=np.float64)
            for rows in (seats, games)
        )

    def _unfinished_games(self, bot: int, field: int) -> int:
        return round(self.seats * float(self.unfinished[bot, field].sum()))

    def _mostly_unfinished(self, bot: int, rival: int) -> bool:
        seatings = (bot, rival), (rival, bot)
        return any(self.unfinished[pair].mean() > MOST_UNFINISHED for pair in seatings)

    def edge(self, bot: int, rival: int) -> tuple[float, float]:
        """How much more often one wins among the other than the reverse, and half its interval.

        The interval allows for every unfinished game having gone the other way.
        """
        values = self.lone[bot, rival] - self.lone[rival, bot]
        bound = anytime_half_width if self.stops_early else fixed_half_width
        bias = float((self.unfinished[bot, rival] + self.unfinished[rival, bot]).mean())
        return float(values.mean()), bound(values, ALPHA / len(self.pairs)) + bias

    def play_pair(self, bot: int, rival: int, most: int, reporter: Reporter) -> None:
        """Play ever more deals, until the result is clear or out of reach, or `most` are played."""
        # Even a fixed number is played in parts, so that the bar moves.
        deals = min(most, FIRST_LOOK_DEALS if self.stops_early else most // 8 + 1)
        names = f"{self.field.names[bot]} against {self.field.names[rival]}"
        reporter.say(f"{names}: up to {counted(most * self.seats, 'game')} in each seating")
        with reporter.bar(0, most * self.seats) as advance:
            while True:
                before = len(self.lone.get((bot, rival), ()))
                self._play_lone(bot, rival, deals)
                if self.seats == 2:
                    self.lone[rival, bot] = 1 - self.lone[bot, rival]
                    self.unfinished[rival, bot] = self.unfinished[bot, rival]
                else:
                    self._play_lone(rival, bot, deals)
                advance((deals - before) * self.seats)
                edge, half_width = self.edge(bot, rival)
                over = abs(edge) > half_width or self._mostly_unfinished(bot, rival)
                if deals == most or (self.stops_early and over):
                    return
                deals = min(most, math.ceil(deals * GROWTH))

    def _head_to_head(self) -> pl.DataFrame:
        rows = []
        for (bot, field), shares in sorted(self.lone.items()):
            rate, deals, size = float(shares.mean()), len(shares), len(shares) * self.seats
            residual_squares = self.seats**2 * deals * shares.var()
            low, high = map(
                float, clustered_wilson(rate, deals, size, size * self.seats, residual_squares)
            )
            if self.stops_early:
                # Wilson's interval, widened as far as stopping at will requires.
                wider = anytime_half_width(shares, ALPHA) / fixed_half_width(shares, ALPHA)
                low, high = (
                    max(0, rate - wider * (rate - low)),
                    min(1, rate + wider * (high - rate)),
                )
            names = self.field.names[bot], self.field.names[field]
            rates = rate, float(low), float(high)
            ratios = (self.seats * value for value in rates)
            rows.append((*names, *rates, size, *ratios, self._unfinished_games(bot, field)))
        columns = ["bot", "field", "win_rate", "win_rate_low", "win_rate_high", "win_rate_n"]
        columns += ["ratio", "ratio_low", "ratio_high", "unfinished"]
        return pl.DataFrame(rows, columns, orient="row")

    def _verdicts(self) -> pl.DataFrame:
        rows = []
        for pair in self.pairs:
            (edge, half_width), names = self.edge(*pair), [self.field.names[i] for i in pair]
            clear = abs(edge) > half_width and not self._mostly_unfinished(*pair)
            stronger = names[edge < 0] if clear else None
            limits = max(-1.0, edge - half_width), min(1.0, edge + half_width)
            rows.append((*names, edge, *limits, len(self.lone[pair]), stronger))
        columns = ["bot", "rival", "edge", "edge_low", "edge_high", "edge_n", "stronger"]
        return pl.DataFrame(rows, columns, orient="row", schema_overrides={"stronger": pl.String})

    def _ratings(self) -> pl.DataFrame:
        """A pairing whose games are mostly unfinished counts for nothing."""
        names = self.field.names
        lone = {
            pair: wins for pair, wins in self.lone.items() if not self._mostly_unfinished(*pair)
        }
        estimates, order = ratings(lone, self.unfinished, len(names), self.seats)
        deals = [
            sum(len(lone.get(pair, ())) for pair in self.pairs if bot in pair)
            for bot in range(len(names))
        ]
        columns = map(numbers, ("rating", "rating_low", "rating_high"), estimates)
        return pl.DataFrame([pl.Series("bot", names), *columns, pl.Series("rating_n", deals)])[
            order
        ]

    def _caveats(self) -> Caveats:
        game, names = self.scenario.game, self.field.names
        rules = game.resolved()
        return Caveats.gathered(
            Caveats.of_games(
                type(game),
                rules,
                len(self.lone[bot, field]) * self.seats,
                self._unfinished_games(bot, field),
                f"of {names[bot]} against {names[field]}",
            )
            for bot, field in (self.pairs if self.seats == 2 else self.lone)
        )

    def results(self) -> Tournament:
        return Tournament(
            folder=self.folder,
            description=self.scenario.game.describe(),
            notice=str(self._caveats()),
            players=self.seats,
            stops_early=self.stops_early,
            ratings=self._ratings(),
            head_to_head=self._head_to_head(),
            verdicts=self._verdicts(),
        )


def _field(scenario: Scenario, bots: Bots | None) -> Seating:
    place, folder = ("bots", Path()) if bots is not None else (scenario.place, scenario.folder)
    try:
        listed = list(dict.fromkeys(as_list(scenario.allowed_bots() if bots is None else bots)))
        if not 2 <= len(listed) <= MAX_BOTS:
            raise InputError(
                f"a tournament takes 2 to {MAX_BOTS} different bots, not {len(listed)}; "
                "name them with --bots A,B"
            )
        field = Seating(*zip(*find_bots(listed, scenario.game, folder), strict=True))
        if len(set(field.names)) < len(listed):
            raise InputError("the same bot is named twice")
    except InputError as error:
        raise error.at(place) from None
    return field


def tournament(
    scenario: ScenarioSource,
    *,
    bots: Bots | None = None,
    games: int = defaults.TOURNAMENT_GAMES,
    seed: int = defaults.SEED,
    jobs: int | None = None,
    out: str | os.PathLike[str] | None = None,
    log: str = "games",
    stop_early: bool = True,
    quiet: bool = False,
    allow_code: bool = False,
) -> Tournament:
    """Play every bot against every other, as `simkit tournament` does. The same call resumes.

    `games` is the most that one bot plays in a field of one other, rounded up to whole deals.
    """
    games, seed, jobs = checked_games(games), checked_seed(seed), checked_jobs(jobs)
    loaded = load_scenario(scenario, allow_code)
    if loaded.game.players == 1:
        raise InputError(f"{loaded.place}: has one player; `simkit difficulty` compares bots there")
    field = _field(loaded, bots)
    rules, reporter = loaded.game.resolved(), Reporter(quiet)
    identity = {"rules": rules, "bots": field.names, "seed": seed, "log": checked_log(log)}
    play = functools.partial(play_seated, loaded, seed=seed, jobs=jobs, log=log, quiet=True)
    most = math.ceil(games / loaded.game.players)

    def play_in(folder: Path) -> Tournament:
        contest = _RoundRobin(loaded, field, folder, stop_early, play)
        reporter.say(f"{loaded.game.describe()}; seed {seed}; in {folder}")
        for line in designers_notes(loaded.game):
            reporter.say(line)
        try:
            for pair in contest.pairs:
                contest.play_pair(*pair, most, reporter)
        except KeyboardInterrupt:
            reporter.say(
                "Stopped. The games so far are kept; run the same command again to resume."
            )
            raise
        return contest.results()

    return Experiment("tournament", loaded.name, identity, field.specs).carry_out(
        out, play_in, reporter
    )
