from collections import Counter

import pytest

import simkit.rftg
from simkit.core.log_tables import ending_name
from simkit.rftg.kernel.scoring import best_choice, bonus_points, goal_points, printed_points
from simkit.rftg.kernel.table import Ending
from tests.conformance.excuses import WHOLE_STEP, left_out
from tests.conformance.reference import SETS, records
from tests.conformance.replay import (
    differences,
    recorded,
    replay_step,
    scenario_of,
    seen_by_record,
)


def setup_differences(game):
    """Start worlds and deal are forced, so an unchosen start world stays in the supply."""
    players = game["start"]["players"]
    seats = {
        str(seat): {"start_world": player["start_world"], "hand": player["dealt"]}
        for seat, player in enumerate(players)
    }
    goals = game["setup"]["goals"] or False
    state = simkit.rftg.new_game(**scenario_of(game) | {"seats": seats, "goals": goals})
    discards = [list(player["discarded"]) for player in players]
    while (decision := state.decision()).phase == "setup":
        if decision.kind == "discard":
            state.apply(f"discard:{discards[decision.seat].pop()}")
        else:
            state.apply(f"save:{players[decision.seat]['saved'][0]}")
    expected = recorded(game["start"]["after"])
    unchosen = sum(len(player["start_worlds_dealt"]) - 1 for player in players)
    expected["draw_pile"] += unchosen
    expected["discard_pile"] -= unchosen
    expected |= {"first_seat": 0, "deck_size": game["setup"]["deck_size"]}
    seen = {"first_seat": state._table.first_seat, "deck_size": state._ruleset.catalog.size}
    return differences(seen_by_record(state) | seen, expected)


def final_differences(final, state, excused):
    table, names = state._table, state._ruleset.catalog.names
    ended_by = ending_name(Ending, table.ending).replace("chips", "vp_pool").split("+")
    seen = {"rounds": state.round, "winners": list(state.winners), "ended_by": sorted(ended_by)}
    expected = {"rounds": final["rounds"], "ended_by": sorted(final["ended_by"])}
    if not any(key[1] == "score" for key in excused if isinstance(key, tuple)):
        expected["winners"] = final["winners"]
    for seat, record in enumerate(final["players"]):
        player = table.players[seat]
        bonuses = {
            names[card]: points
            for card in player.tableau.cards[: player.tableau.size]
            if (points := bonus_points(table, player, card, best_choice(table, player)))
        }
        parts = {
            "score": state.scores[seat],
            "card_vp": printed_points(table, player),
            "bonuses": bonuses,
            "vp_chips": player.chips,
            "goal_vp": goal_points(table, player, best_choice(table, player)),
            "prestige": player.prestige,
            "tie_break": player.hand.size + player.goods,
        }
        record = record | {"bonuses": {card: vp for card, vp in record["bonuses"].items() if vp}}
        for key, value in parts.items():
            seen[seat, key] = value
            if (seat, "score") not in excused or key not in ("score", "bonuses", "goal_vp"):
                expected[seat, key] = record[key]
    return differences(seen, expected)


def plays_lone_second_card(actions):
    """The two Develop cards are alike, as are the two Settle cards, so one alone selects the first
    such phase. The record's random player gets the second phase with it, and each step is replayed
    as recorded, but the engine would not have played them in that order."""
    return any(
        f"{name}_2" in player["selected"] and name not in player["selected"]
        for player in actions
        for name in ("develop", "settle")
    )


def game_differences(game, tally):
    """Each step of a game that differs, with how."""
    found = {"start": setup_differences(game)}
    steps = [(round_, step) for round_ in game["rounds"] for step in round_["steps"]]
    following = [step["phase"] for _, step in steps[1:]] + ["over"]
    before = game["start"]["after"]
    for (round_, step), next_phase in zip(steps, following, strict=True):
        excused, actions = left_out(step, before), round_["actions"]
        tally["excused" if excused == WHOLE_STEP else "replayed"] += 1
        if excused != WHOLE_STEP:
            tally["of those, with a field left out"] += bool(excused)
            wrong, state = replay_step(game, round_["round"], actions, step, before, excused)
            reordered = step["phase"] == "select" and plays_lone_second_card(actions)
            if not wrong and not reordered and state.phase != next_phase:
                wrong = {"next phase": (state.phase, next_phase)}
            if not wrong and next_phase == "over":
                wrong = final_differences(game["final"], state, excused)
            found[round_["round"], step["phase"]] = wrong
        before = step["after"]
    return {(game["id"], place): wrong for place, wrong in found.items() if wrong}


@pytest.mark.parametrize("card_set", SETS)
def test_every_step_of_every_recorded_game_replays(card_set):
    tally, wrong = Counter(), {}
    games = records(f"games/{card_set}.jsonl.gz")
    for game in games:
        wrong |= game_differences(game, tally)
    print(f"{card_set}: {len(games)} games, steps {dict(tally)}")
    assert not wrong, f"{len(wrong)} steps differ as (engine, record): {list(wrong.items())[:5]}"
    assert tally["excused"] <= tally["replayed"] // 100
