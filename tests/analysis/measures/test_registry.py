"""A question declares all the columns that it reads."""

import numpy as np

from simkit.analysis.measures.registry import AGGREGATES
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.one_pass import scan
from simkit.analysis.scan.questions import Count
from tests.analysis.played import only, play

SCENARIOS = {
    "arc": 'set = "brink_of_war"\nplayers = 2\ngoals = true\ntakeovers = true',
    "draft": 'set = "gathering_storm"\nplayers = 2\ndraft = true',
    "robot": 'set = "gathering_storm"\nplayers = 1',
    "board": 'game = "frontiers"\nplayers = 2\ngoals = true',
}


def test_each_question_can_be_asked_alone(tmp_path):
    """Among others, it could be reading a column that only they declare."""
    answered = set()
    for name, scenario in SCENARIOS.items():
        bots = "random" if name == "robot" else ["random", "heuristic"]
        sample = only(play(tmp_path / name, 4, scenario, bots, "rounds"))
        group_keys = GroupKeys.of(sample)
        for aggregate in AGGREGATES:
            found = scan(sample, group_keys, [aggregate])
            answered |= {*found.answers, *found.counts}
    assert answered == {aggregate.table for aggregate in AGGREGATES}


def test_only_declared_columns_are_read_and_a_game_that_lacks_one_is_not_asked(tmp_path):
    sample, read = only(play(tmp_path / "run", 4)), set()

    def count(games):
        read.update(games.seats, games.cards, games.printed)
        return np.zeros(1)

    counts = [
        Count(table=column, reads=(column,), count=count)
        for column in ("players.military", "players.credits")
    ]
    assert set(scan(sample, GroupKeys.of(sample), counts).counts) == {"players.military"}
    assert read == {"game_id", "deal", "win", "military"}
