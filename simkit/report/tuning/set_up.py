"""The page of a study of the solitaire robot."""

import polars as pl

from simkit.analysis.stats.verdicts import UNDECIDED
from simkit.core.bot import BEST_SKILL
from simkit.lab.difficulty import opponent_of
from simkit.lab.tune.opponent.tuning import Standing, TunedOpponent
from simkit.lab.tune.targets import MET
from simkit.lab.tune.tuning import Tuned
from simkit.report.balance.blocks import drawn
from simkit.report.parts import figures, words
from simkit.report.parts.sections import Section
from simkit.report.parts.tables import (
    Badge,
    CardName,
    Column,
    Percent,
    Share,
    Table,
    TableCell,
    Text,
)
from simkit.runs.progress import counted

_WORLD = CardName("subject", "Robot's start world")


class _Forecast(Column):
    """A person's win rate, with its range."""

    def cell(self, row: words.Row) -> TableCell:
        return TableCell(f"{row[self.key]:.0%}", row[self.key], likely_range(row))


def likely_range(row: words.Row) -> str:
    """Such as `41% to 58%`."""
    return f"{row['value_low']:.0%} to {row['value_high']:.0%}"


def goal_text(found: Tuned, tuned: TunedOpponent) -> str:
    """Such as `50%`."""
    like = found.study.targets[0].like
    return f"that in {like.name}" if like else f"{tuned.set_ups['goal'][0]:.0%}"


def history_text(standing: Standing) -> str:
    """Such as `your 20 games (12 with scores)`."""
    history = standing.history
    counts = {"with scores": history.scored, "judged by your decisions": len(history.judged)}
    known = [
        f"{'all' if 1 < n == history.games else f'{n:,}'} {what}" for what, n in counts.items() if n
    ]
    return f"your {counted(history.games, 'game')}" + f" ({', '.join(known)})" * bool(known)


def how_sure(tuned: TunedOpponent) -> str:
    """What a person's ranges mean, and what would narrow them."""
    assert tuned.standing is not None
    history = tuned.standing.history
    low, high = tuned.set_ups.select(pl.mean("value_low", "value_high")).row(0)
    lacking = any(record.scores is None for record in history.records)
    return (
        f"Against a typical one of these set-ups, your win rate in the long run is very likely"
        f" between {low:.0%} and {high:.0%}. Add each new game to your history and tune again:"
        " the set-ups will follow you, and the range will narrow."
        + " It narrows faster if you note both scores and the robot's world."
        * lacking
    )


def off_the_scale(standing: Standing) -> list[str]:
    """A warning, if the person is unlike every bot that was measured."""
    if -0.5 <= standing.skill[0] <= BEST_SKILL + 0.5:
        return []
    than = "worse than the weakest" if standing.skill[0] < 0 else "better than the strongest"
    return [
        f"Note: your results are {than} bot's, so these set-ups are partly a guess. A few games"
        " against them will correct that."
    ]


def _step(skill: int) -> str:
    if skill < 0:
        return "below 0"
    return f"above {BEST_SKILL}" if skill > BEST_SKILL else f"about {skill}"


def _skill(standing: Standing) -> str:
    middle, low, high = map(round, standing.skill)
    sentence = (
        f"Going by {history_text(standing)}, your skill is {_step(middle)} on the expert bot's"
        f" scale of 0 to {BEST_SKILL}."
    )
    bounds = ("at least", low), ("at most", high)
    ends = [f"{way} {end}" for way, end in bounds if 0 <= end <= BEST_SKILL and low != high]
    return f"{sentence} It is very likely {' and '.join(ends)}." if ends else sentence


def _notes(standing: Standing) -> list[str]:
    notes = off_the_scale(standing)
    if standing.trend:
        way = "better" if standing.trend > 0 else "worse"
        notes.append(
            f"Note: the later half of your history went clearly {way} than the earlier. All its"
            " games count alike, so if your play has changed, delete the oldest."
        )
    if count := standing.history.left_out:
        notes.append(
            f"Note: for {counted(count, 'game')} at the terminal, your decisions count but not the"
            " result, since you took hints or the rules were not this study's."
        )
    return notes


def set_up_summary(found: Tuned, tuned: TunedOpponent) -> list[str]:
    """Which worlds reach the target, and for a person, how sure that is."""
    frame, standing = tuned.set_ups, tuned.standing
    undecided = frame.filter(status=UNDECIDED)["subject"].to_list()
    missed = frame.filter(~pl.col("status").is_in([*MET, UNDECIDED])).to_dicts()
    reached = len(frame) - len(missed) - len(undecided)
    handicapped = len(frame.filter(pl.col("handicap") != 0))
    goal = goal_text(found, tuned)
    if standing:
        result = f"gives you a win rate of about {goal}, at the best guess"
    else:
        near = words.points(round(100 * frame["within"][0], 6))
        games = counted(round(frame["games"].sum() / len(frame)), "fresh game")
        result = f"gives {found.bots} a win rate within {near} of {goal}, on about {games} a world"
    sentences = [
        f"For {reached} of {counted(len(frame), 'robot start world')}, a set-up {result}."
        + f" {handicapped} of the set-ups need{'s' * (handicapped == 1)} a handicap."
        * (handicapped > 0)
    ]
    if missed:
        names = [
            f"{row['subject']} at "
            + (f"about {row['value']:.0%}" if standing else words.estimate(row, "value", "rate"))
            for row in missed
        ]
        sentences.append(f"These did not get there: {words.listed(names)}.")
    if undecided:
        sentences.append(f"Unfinished games leave these undecided: {words.listed(undecided)}.")
    if standing is None:
        return sentences
    return [_skill(standing), *sentences, how_sure(tuned), *_notes(standing)]


def _value_columns(found: Tuned, tuned: TunedOpponent) -> list[Column]:
    title = opponent_of(found.study.scenario).title
    return [
        (Text if tuned.set_ups[key].dtype == pl.String else Column)(key, title(key))
        for key in tuned.keys
    ]


def _set_ups(found: Tuned, tuned: TunedOpponent) -> Section:
    frame, person = tuned.set_ups, tuned.standing is not None
    title = "You win" if person else "Player's win rate"
    line = None if found.study.targets[0].like else ("the target", frame["goal"][0])
    caption = "On fresh games, with 95% intervals."
    if person:
        caption = (
            "Your forecast win rate against each set-up, and the range that very likely holds it."
        )
    picture = drawn("set_ups", caption, figures.estimates, frame, "subject", "value", title, line)
    columns = [
        _WORLD,
        *_value_columns(found, tuned),
        (_Forecast if person else Percent)("value", title),
    ]
    # A person's range is too wide for any status. The summary names the worlds that fall short.
    columns += [] if person else [Badge("status", "Status")]
    columns += [Text("level", "Nearest level"), Column("steps", "Changes")]
    games = counted(int(tuned.tried["games"].sum()), "game")
    method = (
        f"Bots of several skills and styles played {games}, against set-ups drawn by lot. A"
        " model of their margins gives all the players who fit your history, allowing for habits"
        " that no bot has. Each set-up is one on which those players agree, and its range holds"
        " 95% of them."
        if person
        else f"The search played {games} with {found.bots}, and fitted a model to their margins."
        " The win rates here are from other games."
    )
    legend = opponent_of(found.study.scenario).set_up_legend
    table = Table("set_ups", "Set-ups", frame, columns)
    return Section("Set-ups", [legend], [picture], [table], method=[method])


def set_up_sections(found: Tuned, tuned: TunedOpponent) -> list[Section]:
    """The set-ups, and the games behind them."""
    tables = []
    if tuned.checks is not None:
        columns = [
            _WORLD,
            Text("bots", "Bot"),
            Percent("value", "Win rate"),
            Badge("status", "Status"),
        ]
        tables.append(Table("confirmation", "Fresh games", tuned.checks, columns, folded=True))
    if tuned.standing is None:
        columns = [_WORLD, *_value_columns(found, tuned), Column("games", "Games")]
        columns.append(Share("win_rate", "Won"))
        tables.append(
            Table("candidates", "Set-ups that were tried", tuned.tried, columns, folded=True)
        )
    return [
        _set_ups(found, tuned),
        *[Section("The games behind them", [], tables=tables)] * bool(tables),
    ]
