"""The replayer follows a sound record without guessing, and fails a corrupted one."""

from collections import Counter

import pytest

from tests.conformance.excuses import caps, count_excuses, left_out
from tests.conformance.made_up import replay_settle, settle_step
from tests.conformance.reference import records, steps_of
from tests.conformance.replay import replay_step
from tests.conformance.whole_game import game_differences


def action_of(step, seat):
    return step["players"][seat]["actions"][0]


def test_a_seat_passes_and_then_replaces_a_world_with_one_that_it_could_have_placed_free():
    wrong, tally = replay_settle(*settle_step())
    assert wrong == {}
    assert +tally == {"steps": 1}


@pytest.mark.parametrize(
    ("seat", "paid"),
    [
        (0, {"cards": ["Drop Ships"]}),
        (0, {"goods": ["Artist Colony"]}),
        (1, {"powers_used": ["Epsilon Eridani"]}),
        (2, {"tableau_discarded": ["Alpha Centauri"]}),
        (3, {"saved": "Colony Ship"}),
    ],
)
def test_an_unused_pick_fails_though_the_outcome_is_right(seat, paid):
    step, before = settle_step()
    action_of(step, seat)["paid"] |= paid
    assert list(replay_settle(step, before)[0]) == [(seat, "unused picks")]


def test_a_pick_that_the_record_lacks_is_not_guessed():
    step, before = settle_step()
    action_of(step, 4)["paid"]["cards"].pop()
    assert list(replay_settle(step, before)[0]) == [(4, "no pay pick")]


def test_a_pick_that_the_engine_makes_alone_must_be_the_recorded_one():
    step, before = settle_step()
    action_of(step, 0)["replaced"] = "Old Earth"
    assert list(replay_settle(step, before)[0]) == [(0, "pick not recorded")]


def test_a_power_that_the_seat_lacks_fails():
    step, before = settle_step()
    action_of(step, 1)["paid"]["powers_used"] = ["Space Mercenaries"]
    assert list(replay_settle(step, before)[0]) == [(1, "power not held")]


@pytest.mark.parametrize(
    ("part", "change", "place"),
    [
        (lambda step: step, {"departures": ["new_excuse"]}, "format: departures.0"),
        (lambda step: step, {"departures": ["consume_skipped"]}, "format: departures.0"),
        (lambda step: step, {"phase": "settle_3"}, "format: phase"),
        (lambda step: action_of(step, 1), {"how": "gift"}, "format: players.1.actions.0.how"),
        (lambda step: step["players"][2], {"bribed": 1}, "format: players.2.bribed"),
        (lambda step: step["after"]["players"][3], {"credits": 0}, (3, "credits")),
    ],
)
def test_an_unknown_label_fails(part, change, place):
    step, before = settle_step()
    part(step).update(change)
    assert list(replay_settle(step, before)[0]) == [place]


def test_a_departure_excuses_only_what_it_names():
    step, before = settle_step()
    step["departures"] = ["most_goal_score"]
    step["after"]["players"][1] |= {"score": 99, "military": 9}
    assert replay_settle(step, before)[0] == {(1, "military"): (1, 9)}


@pytest.mark.parametrize(
    ("departure", "every", "over"),
    [
        ("destroy_as_placing", 500, (False, False)),
        ("destroy_as_placing", 100, (True, False)),
        ("most_goal_score", 10, (False, True)),
    ],
)
def test_the_caps_stop_excuses_from_spreading(departure, every, over):
    step, before = settle_step()
    steps = ([step | {"departures": [departure]}] + [step] * (every - 1)) * (5000 // every)
    game = {"start": {"after": before}, "rounds": [{"steps": steps}]}
    counts = zip(count_excuses([game]), caps({"brink_of_war": len(steps)}), strict=True)
    assert tuple(count > cap for count, cap in counts) == over


@pytest.fixture(scope="module")
def games():
    return records("games/base.jsonl.gz")


@pytest.mark.parametrize(
    ("phase", "picks_in"),
    [
        ("explore", lambda record: record["discarded"]),
        ("develop", lambda record: record.get("paid", {}).get("cards")),
        ("settle", lambda record: record["actions"]),
        ("consume", lambda record: record["powers"]),
        ("produce", lambda record: record["produced"]),
        ("round_end", lambda record: record.get("discarded")),
    ],
)
def test_a_recorded_step_fails_with_a_pick_repeated(games, phase, picks_in):
    """The position after the step is left as it was, so only the picks give it away."""
    found = (
        (game, round_, step, before, picks)
        for game in games
        for round_, step, before in steps_of(game)
        if step["phase"] == phase and not left_out(step, before)
        for picks in map(picks_in, step["players"])
        if picks
    )
    game, round_, step, before, picks = next(found, None) or pytest.skip(
        f"no {phase} pick recorded"
    )
    arguments = game, round_["round"], round_["actions"], step, before, (), Counter()
    assert replay_step(*arguments)[0] == {}
    picks.append(picks[-1])
    assert replay_step(*arguments)[0]
    picks.pop()


@pytest.mark.parametrize("field", ["moved", "discarded_for_good", "drawn"])
def test_a_step_of_a_later_arc_fails_with_an_event_left_out(field):
    """`drawn` is here the flipped card that went to the hand."""
    found = (
        (game, round_, step, before, part)
        for game in records("games/alien_artifacts.jsonl.gz")
        for round_, step, before in steps_of(game)
        if not left_out(step, before)
        for record in step["players"]
        for part in ([record] if field == "moved" else record.get("actions", []))
        if part.get(field)
    )
    game, round_, step, before, part = next(found, None) or pytest.skip(f"no {field} recorded")
    arguments = game, round_["round"], round_["actions"], step, before, (), Counter()
    assert replay_step(*arguments)[0] == {}
    del part[field]
    assert replay_step(*arguments)[0]


def test_a_recorded_game_fails_with_an_unknown_label_outside_its_steps(games):
    game = games[0] | {"final": games[0]["final"] | {"ended_by": ["resignation"]}}
    (faults,) = game_differences(game, Counter()).values()
    assert list(faults) == ["format: final.ended_by.0"]
