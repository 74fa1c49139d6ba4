"""Which of a study's candidates to offer."""

from collections.abc import Collection, Mapping, Sequence

from simkit.lab.tune.searching import PlayedTrials
from simkit.lab.tune.trials import Trial, worst_miss


def ranked(played: PlayedTrials, deals: int) -> PlayedTrials:
    """Those played in full: the smallest within the targets, and then the nearest.

    Any that leaves a card dead comes last.
    """

    def rank(entry: tuple[int, Trial]) -> tuple[bool, float, int, float]:
        worst = worst_miss(entry[1])
        return bool(entry[1].dead_cards), max(1, worst), entry[0], worst

    return sorted((entry for entry in played if entry[1].deals == deals), key=rank)


def is_usable(trial: Trial) -> bool:
    """Whether it is within the targets, with every card still played."""
    return worst_miss(trial) <= 1 and not trial.dead_cards


def shortlist(winner: Trial, others: Sequence[Trial], most: int) -> list[Trial]:
    """The winner, and the next usable ones that do more than add to an earlier one."""
    chosen = [winner]
    for trial in others if is_usable(winner) else ():
        adds = (earlier.changes.items() <= trial.changes.items() for earlier in chosen)
        if len(chosen) < most and is_usable(trial) and not any(adds):
            chosen.append(trial)
    return chosen


def smallest_first(
    fresh: Sequence[Trial], steps: Mapping[str, int], sure: Collection[str]
) -> list[Trial]:
    """An edit of fewer steps than the first takes its place, if fresh games make it `sure`."""
    first = min(
        (trial for trial in fresh if trial is fresh[0] or trial.edit in sure),
        key=lambda trial: steps[trial.edit],
    )
    return [first, *(trial for trial in fresh if trial is not first)]


def by_killing(played: PlayedTrials, deals: int) -> Trial | None:
    """The smallest edit that is within the targets, but leaves a card dead."""
    dead = (trial for _, trial in ranked(played, deals) if trial.dead_cards)
    return next((trial for trial in dead if worst_miss(trial) <= 1), None)
