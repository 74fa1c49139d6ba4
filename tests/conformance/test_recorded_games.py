from collections import Counter

import pytest

from simkit.rftg.settings import SETS
from tests.conformance.excuses import caps, count_excuses
from tests.conformance.reference import records, steps_of
from tests.conformance.whole_game import game_differences


@pytest.mark.parametrize("card_set", SETS)
def test_every_step_of_every_recorded_game_replays(card_set):
    tally, wrong = Counter(), {}
    games = records(f"games/{card_set}.jsonl.gz")
    assert games
    for game in games:
        wrong |= game_differences(game, tally)
    print(f"{card_set}: {len(games)} games, {dict(tally)}")
    assert not wrong, f"{len(wrong)} steps differ as (engine, record): {list(wrong.items())[:5]}"


def test_few_steps_are_excused():
    steps, whole, in_part = {}, 0, 0
    for card_set in SETS:
        games = records(f"games/{card_set}.jsonl.gz")
        steps[card_set] = sum(1 for game in games for _ in steps_of(game))
        counts = count_excuses(games)
        whole, in_part = whole + counts[0], in_part + counts[1]
    most_whole, most_in_part = caps(steps)
    print(f"excused whole: {whole}, of {most_whole} allowed; in part: {in_part}, of {most_in_part}")
    assert whole <= most_whole
    assert in_part <= most_in_part
