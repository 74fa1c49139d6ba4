"""The sentences that open the page of a study with a target."""

import polars as pl

from simkit.analysis.measures.cards import DEAD, RATE
from simkit.analysis.stats.verdicts import UNDECIDED
from simkit.lab.tune.targets import MET, MISSED, REACHED, STRATEGY
from simkit.lab.tune.tuning import Tuned, mostly_unfinished
from simkit.report.parts import words
from simkit.report.parts.tables import number_text
from simkit.report.tuning.wording import MOST_NAMED, effort, level, player, what
from simkit.runs.progress import counted

NO_VERDICT = "Too few games finished to tell whether any edit reaches the target."
OFF = (pl.col("miss") / pl.col("within")).abs()
"""A miss, where 1 is as far as its target allows."""


def _edited(found: Tuned, check: str) -> pl.DataFrame:
    assert found.confirmation is not None
    return found.confirmation.filter(check=check, edited=True)


def _all_met(rows: pl.DataFrame) -> bool:
    return bool(rows["status"].is_in(MET).all())


def reached(found: Tuned) -> bool:
    """Whether the winner meets every target on fresh games, with no card dead."""
    if found.opponent:
        return _all_met(found.opponent.set_ups)
    return found.confirmation is not None and _all_met(_edited(found, "confirm"))


def _furthest(rows: pl.DataFrame) -> list[words.Row]:
    return list(rows.sort(OFF, descending=True, maintain_order=True).head(MOST_NAMED).to_dicts())


def _placed(row: words.Row) -> str:
    return f"placed {row[RATE]:.1%} of the times that it is seen"


def _lead(found: Tuned) -> list[str]:
    edit, killing = found.offers[0].edit, found.by_killing
    if reached(found):
        lead = f"The smallest edit found that reaches the target: {edit}."
        return [lead if found.changes else "The scenario meets the target as it is."]
    nearest = f"The nearest: {edit}." if found.changes else "None came nearer than no edit at all."
    if killing is None or killing.play_rates is None:
        return [f"No edit was shown to reach the target. {nearest}"]
    dead = killing.play_rates.filter("dead").to_dicts()
    names = words.listed(killing.dead_cards)
    rates = words.listed([f"{row['card'] if dead[1:] else 'it'} is {_placed(row)}" for row in dead])
    lead = f"The target was met only by killing {names}. With [{killing.edit}], {rates}."
    if not killing.changes:
        lead = f"The target is met only because nobody plays {names}: {rates}."
    lead += " A dead card is not balanced, so that does not count."
    if _edited(found, "confirm")["dead_cards"][0]:
        return [lead, f"No edit was found that gets {names} played and reaches the target."]
    return [lead, f"No edit that keeps {names} played was shown to reach it. {nearest}"]


def _target(found: Tuned, row: words.Row) -> str:
    unit, within = row["unit"], row["within"]
    goal = "unmeasured" if row["goal"] is None else number_text(row["goal"], unit)
    even = row["measure"] == STRATEGY.name and any(target.even for target in found.study.targets)
    near = f"{within:g}" if unit == "number" else words.points(round(100 * within, 6))
    return f"{'0' if goal == '+0.0' else goal}{', the average style' * even}, give or take {near}"


def _outcome(found: Tuned) -> str:
    """How the targets stand on fresh games, beside how they stood without the edit."""
    assert found.confirmation is not None
    rows, facts = _edited(found, "confirm"), []
    unchanged = found.confirmation.filter(check="confirm", edited=False)
    opening = f"On {counted(rows['games'][0], 'fresh game')} with {rows['bots'][0]},"
    if len(rows.filter(mostly_unfinished())):
        return f"{opening} too few finished."
    for row in _furthest(rows):
        was = unchanged.filter(measure=row["measure"], subject=row["subject"])["value"][0]
        verb = "is" if was is None or not found.changes else f"goes from {level(was, row)} to"
        now = "not measured" if row["value"] is None else level(row["value"], row)
        verdict = "met, but by a dead card" if row["status"] == DEAD else row["status"]
        facts.append(f"{what(row)} {verb} {now} (target: {_target(found, row)}): {verdict}")
    if len(rows) > 1:
        met = len(rows.filter(pl.col("status").is_in(MET)))
        more = ". Furthest off" * (len(rows) > MOST_NAMED)
        opening += f" {met} of {len(rows)} targets are met{more}:"
    return f"{opening} {'; '.join(facts)}."


def _play_rates(found: Tuned) -> str:
    if found.play_rates is None:
        return ""
    rates = found.play_rates.filter(edited=True).drop_nulls(RATE)
    sentences = []
    for row in rates.filter(check="confirm").sort(RATE).head(MOST_NAMED).to_dicts():
        state = "is dead: it is" if row["dead"] else "is not dead: it is"
        sentences.append(
            f"{row['card']} {state} {_placed(row)}, where the limit is {row['limit']:.1%}."
        )
        users = rates.filter(check="second", card=row["card"], dead=False).to_dicts()
        if row["dead"] and users:
            told = words.listed([f"{player(user['bots'])} ({user[RATE]:.1%})" for user in users])
            sentences.append(f"It is placed often enough by {told}.")
    return " ".join(sentences)


def _others(found: Tuned) -> str:
    if not reached(found) or not found.changes or found.study.keys.shortlist == 1:
        return ""
    others = [f"[{offer.edit}], in {offer.scenario.name}" for offer in found.offers[1:]]
    if not others:
        return "No other edit of about that size was found to reach it."
    assert found.confirmation is not None
    rows = found.confirmation.filter(pl.col("edit").is_in([o.edit for o in found.offers[1:]]))
    hedge = "" if (rows["status"] == REACHED).all() else " probably"
    these = f"These edits{hedge} reach" if others[1:] else f"This edit{hedge} reaches"
    return f"{these} it too, on fresh games: {'; '.join(others)}."


def _second_opinion(found: Tuned) -> str:
    opinions = []
    for rows in _edited(found, "second").partition_by("bots"):
        worst, verdict = _furthest(rows)[0], "too few games finished"
        if worst["value"] is not None and rows.filter(mostly_unfinished()).is_empty():
            own = any(target.like for target in found.study.targets) and worst["goal"] is not None
            goal = f" (its own target: {number_text(worst['goal'], worst['unit'])})" if own else ""
            verdict = f"{level(worst['value'], worst)}{goal}, {worst['status']}"
            met = len(rows.filter(pl.col("status").is_in(MET)))
            verdict = f"{met} of {len(rows)} targets met" if len(rows) > 1 else verdict
        opinions.append(f"with {player(rows['bots'][0])}, {verdict}")
    return f"As a second opinion, on the same deals: {'; '.join(opinions)}." * bool(opinions)


def _set_up_disagreement(seconds: list[pl.DataFrame]) -> list[str]:
    rates = {player(rows["bots"][0]): rows.select(pl.mean("value")).item() for rows in seconds}
    goal, within = seconds[0].select("goal", "within").row(0)
    far = [f"{bot} wins {rate:.0%}" for bot, rate in rates.items() if abs(rate - goal) > within]
    if not far:
        return []
    text = f"These set-ups are for one way of playing: {words.listed(far)} against them."
    return [f"Warning: the bots disagree. {text}"]


def disagreement(found: Tuned) -> list[str]:
    """A warning, if the edit clearly fails for some second bots, or succeeds only for them."""
    if found.confirmation is None:
        return []
    first, second = _edited(found, "confirm"), _edited(found, "second")
    second = second.filter((pl.col("status") != UNDECIDED).all().over("bots"))
    if second.is_empty() or UNDECIDED in first["status"]:
        return []
    if found.opponent:
        return _set_up_disagreement(second.partition_by("bots"))
    if _all_met(first):
        meeting, missing = first, second.filter(status=MISSED)
    else:
        meeting, missing = second, first.filter(status=MISSED)
    if missing.is_empty() or not _all_met(meeting):
        return []
    one, other = (
        words.listed(list(map(player, rows["bots"].unique(maintain_order=True))))
        for rows in (meeting, missing)
    )
    return [
        f"Warning: the bots disagree. The target is met with {one}, and missed with {other}, so it"
        " depends on how the game is played."
    ]


def answer(found: Tuned) -> list[str]:
    """The edit first, then how it did, what else would do, and who disagrees."""
    assert found.scenario is not None
    sentences = [
        *_lead(found),
        f"{_outcome(found)} {_play_rates(found)}".strip(),
        _others(found),
        _second_opinion(found),
        *disagreement(found),
        f"{effort(found)} The scenario is in {found.scenario.name}.",
    ]
    return list(filter(None, sentences))
