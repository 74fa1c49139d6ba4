"""A bot's self-play beside that of Keldon Jones's AI, and beside games played by people.

    python -m benchmarks.beside_reference DIR peer|choices|people

DIR holds the reference data, which is not part of the project. It is only ever compared with.
"""

import gzip
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import numpy as np
import polars as pl
from scipy.stats import spearmanr

import simkit
from simkit.analysis.stats.wilson import clustered_wilson
from simkit.core.bot import Seat
from simkit.rftg.game import RaceForTheGalaxy
from simkit.runs.bots.seating import find_bot

ENDINGS = {"vp_pool": "chips", "tableau": "tableau", "tableau+vp_pool": "tableau+chips"}
PEOPLE = {"base": {}, "gathering_storm": {"goals": True}}
RESAMPLES = 200
SHOWN = 6


@dataclass(frozen=True)
class Job:
    """The options that the commands share."""

    folder: Path
    bot: str
    games: int
    jobs: int | None

    def play(self, settings: dict[str, Any], log: str) -> simkit.Run:
        scenario = {**settings, "edition": 1}
        return simkit.run(
            scenario,
            games=self.games,
            seed=2026,
            jobs=self.jobs,
            bots=self.bot,
            log=log,
            quiet=True,
        )


@click.group(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--bot", default="expert", show_default=True)
@click.option("--games", type=click.IntRange(10), default=2000, show_default=True)
@click.option("--jobs", type=int)
@click.pass_context
def main(context: click.Context, /, **options: Any) -> None:
    context.obj = Job(**options)


def _shares(title: str, own: dict[str, float], peer: dict[str, float]) -> None:
    pairs = (f"{name} {own.get(name, 0):.1%} ({share:.1%})" for name, share in peer.items())
    click.echo(f"  {title}: {', '.join(pairs)}")


def _share_of(values: pl.Series) -> dict[str, float]:
    return dict(values.value_counts(normalize=True).rows())


@main.command()
@click.pass_obj
def peer(job: Job) -> None:
    """Rounds, scores, endings, actions and start worlds. The peer's are in brackets."""
    for name, theirs in json.loads((job.folder / "expert_play.json").read_text())["setups"].items():
        run = job.play(theirs["setup"], "rounds")
        games = run.sql("""
            SELECT any_value(rounds) AS rounds, avg(score) AS score, max(score) AS winner_score,
                avg(score / rounds) AS score_per_round, avg(chip_vp) AS vp_chips,
                avg(tableau) AS tableau_size
            FROM players JOIN games USING (game_id) GROUP BY game_id""")
        click.echo(name)
        for key in games.columns:
            values, mean = games[key].to_numpy(), theirs[key]["mean"]
            half_width = 1.96 * values.std() / np.sqrt(len(values))
            ratio = values.mean() / mean
            click.echo(
                f"  {key}: {values.mean():.3f} +- {half_width:.3f} ({mean}), {ratio:.1%} of it"
            )
        endings = {ENDINGS.get(k, k): row["share"] for k, row in theirs["ended_by"].items()}
        _shares("endings", _share_of(run.games.collect()["end_reason"]), endings)
        actions = run.sql("SELECT unnest(actions) AS action FROM rounds")["action"]
        _shares(
            "actions", _share_of(actions), {k: v["share"] for k, v in theirs["actions"].items()}
        )
        worlds = dict(run.sql("SELECT start_world, avg(win) FROM players GROUP BY ALL").rows())
        _shares("wins", worlds, {k: v["win_rate"] for k, v in theirs["start_worlds"].items()})


def _position(game: Any, round_: Any, phase: str, before: Any) -> dict[str, Any]:
    players = [
        {key: player[key] for key in ("tableau", "hand", "goods", "prestige", "goals")}
        | {"chips": player["vp_chips"], "prestige_card_used": player["prestige_search_used"]}
        | (
            {"actions": actions["selected"], "prestige_action": actions["prestige"]}
            if phase != "select"
            else {}
        )
        for player, actions in zip(before["players"], round_["actions"], strict=True)
    ]
    keys = {key: game["setup"][key] for key in ("set", "players", "advanced", "takeovers")}
    scenario = keys | {"edition": 1, "goals": bool(game["setup"]["goals"])}
    moment = {"round": round_["round"], "phase": phase, "first_seat": 0}
    return {"scenario": scenario, **moment, "goals": game["setup"]["goals"], "players": players}


def _picks(position: dict[str, Any], bot: str) -> dict[int, list[simkit.Option]]:
    """What the bot picks in each seat, at the choice that opens the phase."""
    game, state = RaceForTheGalaxy.at_position(position)
    player = Seat(find_bot(bot, game, Path())[1], 0)
    kind = "action" if position["phase"] == "select" else position["phase"].removesuffix("_2")
    picks: dict[int, list[simkit.Option]] = {}
    while (decision := state.decision()) and decision.phase == position["phase"]:
        if decision.round != position["round"] or (picks and decision.kind != kind):
            break
        option = decision.options[player.pick(state, 0)]
        if decision.kind == kind:
            picks.setdefault(decision.seat, []).append(option)
        state.apply(option)
    return picks


def _agreements(game: Any, bot: str) -> Iterator[tuple[str, int, int]]:
    """What was chosen, how many picks agree, and of how many."""
    before = game["start"]["after"]
    for round_ in game["rounds"]:
        for step in round_["steps"]:
            phase, records = step["phase"], step["players"]
            drew = any("drawn_first" in record or "drawn" in record for record in records)
            if phase.startswith(("select", "develop", "settle")) and not drew:
                for seat, picks in _picks(_position(game, round_, phase, before), bot).items():
                    if phase == "select":
                        theirs = set(round_["actions"][seat]["selected"])
                        yield "actions", len(theirs & {pick.detail for pick in picks}), len(picks)
                    else:
                        yield "placements", picks[0].card == records[seat]["placed"], 1
            before = step["after"]


@main.command()
@click.pass_obj
def choices(job: Job) -> None:
    """How often the bot picks as the recorded AI did, in phases that open with no draw."""
    for path in sorted(job.folder.glob("games/*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            games = [g for g in map(json.loads, lines) if g["setup"]["controller"] == "ai"]
        agreed: Counter[tuple[str, int]] = Counter()
        asked: Counter[tuple[str, int]] = Counter()
        for number, game in enumerate(games):
            for what, same, count in _agreements(game, job.bot):
                agreed[what, number] += same
                asked[what, number] += count
        for what in ("actions", "placements"):
            hits, sizes = (
                np.array([c[what, n] for n in range(len(games))]) for c in (agreed, asked)
            )
            rate, residuals = hits.sum() / sizes.sum(), hits - sizes * hits.sum() / sizes.sum()
            low, high = clustered_wilson(
                rate, len(games), sizes.sum(), sizes @ sizes, residuals @ residuals
            )
            click.echo(
                f"{path.name}, {what}: {rate:.1%} ({low:.1%} to {high:.1%}) of {sizes.sum():,}"
            )


def _correlation(frame: pl.DataFrame, column: str) -> str:
    """Spearman's, with an interval from resampling the cards."""
    pairs = frame.select(column, f"{column}_people").drop_nulls().to_numpy()
    rng = np.random.default_rng(0)
    again = [spearmanr(rng.choice(pairs, len(pairs))).statistic for _ in range(RESAMPLES)]
    low, high = np.nanquantile(again, [0.025, 0.975])
    return f"{spearmanr(pairs).statistic:.2f} ({low:.2f} to {high:.2f}) over {len(pairs)}"


@main.command()
@click.pass_obj
def people(job: Job) -> None:
    """Rank correlations with people's play, and the cards that differ most."""
    for name, options in PEOPLE.items():
        run = job.play({"set": name, "players": 2, "advanced": True, **options}, "cards")
        cards = run.sql(f"""
            SELECT card, count(*) / {2 * job.games} / any_value(copies) AS play_rate,
                2 * avg(win) AS win_rate
            FROM cards JOIN players USING (game_id, seat) JOIN card_info USING (card)
            WHERE in_tableau AND card_info.start_world IS NULL GROUP BY card ORDER BY card""")
        theirs = pl.read_csv(job.folder / "human/cards.csv").filter(set=name)
        both = cards.join(theirs, on="card", suffix="_people")
        click.echo(f"{name}\n  play rates: {_correlation(both, 'play_rate')}")
        click.echo(f"  win rates: {_correlation(both, 'win_rate')}")
        worlds = pl.read_csv(job.folder / "human/start_worlds.csv").filter(set=name)
        if worlds.height:
            own = run.sql(
                "SELECT start_world, avg(win) AS win FROM players GROUP BY ALL ORDER BY ALL"
            )
            worlds = own.join(
                worlds.rename({"skill_adjusted_win_rate": "win_people"}), on="start_world"
            )
            click.echo(f"  start worlds: {_correlation(worlds, 'win')}")
        large = run.sql("""
            SELECT count(*) FROM cards JOIN card_info USING (card)
            WHERE in_tableau AND type = 'military world' AND cost >= 5""").item()
        click.echo(f"  worlds of defense 5 or more in a tableau: {large / 2 / job.games:.2f}")
        ranked = both.sort(pl.col("play_rate") / pl.col("play_rate_people"))
        for title, rows in (("less", ranked.head(SHOWN)), ("more", ranked.reverse().head(SHOWN))):
            shown = rows.select("card", "play_rate", "play_rate_people").rows()
            listed = ", ".join(f"{card} {own:.1%} ({human:.1%})" for card, own, human in shown)
            click.echo(f"  played {title} than by people: {listed}")


if __name__ == "__main__":
    main()
