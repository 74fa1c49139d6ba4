"""Compares a whole recorded game with the engine: its set-up, each step and the final scores."""

import simkit.rftg
from simkit.core.base.tables import ending_name
from simkit.rftg.kernel.scoring import best_choice, bonus_points, goal_points, printed_points
from simkit.rftg.kernel.table import Ending
from tests.conformance.excuses import WHOLE_STEP, left_out
from tests.conformance.record_format import game_faults, step_faults
from tests.conformance.reference import steps_of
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
    scripts = [
        [f"discard:{card}" for card in player["discarded"]]
        + [f"save:{card}" for card in player.get("saved", [])]
        for player in players
    ]
    while (decision := state.decision()).phase == "setup":
        script, offered = scripts[decision.seat], list(map(str, decision.options))
        if not script or script[0] not in offered:
            return {(decision.seat, f"no {decision.kind} pick"): (offered, script)}
        state.apply(script.pop(0))
    if any(scripts):
        return {(seat, "unused picks"): (None, left) for seat, left in enumerate(scripts) if left}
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


def step_differences(game, round_, step, before, next_phase, tally):
    """How a step differs. `tally` counts the steps, the excuses and the guesses."""
    tally["steps"] += 1
    if faults := step_faults(step):
        return faults
    excused, actions = left_out(step, before), round_["actions"]
    if excused == WHOLE_STEP:
        tally["excused whole"] += 1
        return {}
    tally["excused in part"] += bool(excused)
    wrong, state = replay_step(game, round_["round"], actions, step, before, excused, tally)
    reordered = step["phase"] == "select" and plays_lone_second_card(actions)
    if not wrong and not reordered and state.phase != next_phase:
        wrong = {"next phase": (state.phase, next_phase)}
    if not wrong and next_phase == "over":
        wrong = final_differences(game["final"], state, excused)
    return wrong


def game_differences(game, tally):
    """Each step of a game that differs, with how."""
    if faults := game_faults(game):
        return {(game["id"], "game"): faults}
    found = {"start": setup_differences(game)}
    steps = list(steps_of(game))
    following = [step["phase"] for _, step, _ in steps[1:]] + ["over"]
    for (round_, step, before), next_phase in zip(steps, following, strict=True):
        wrong = step_differences(game, round_, step, before, next_phase, tally)
        found[round_["round"], step["phase"]] = wrong
    return {(game["id"], place): wrong for place, wrong in found.items() if wrong}
