"""Plays one recorded step on the engine, and lists how the outcome differs from the record."""

from simkit.rftg.kernel.table import Zone
from simkit.rftg.positions.loading import read_state
from tests.conformance.course import powers_not_held, recorded_course, seen_course
from tests.conformance.follow import Line, endings
from tests.conformance.picks import draws_of, script_of

SAVING_WORLD = "Galactic Scavengers"


def scenario_of(game):
    setup = game["setup"]
    keys = {key: setup[key] for key in ("set", "players", "advanced", "takeovers")}
    return keys | {"edition": 1, "goals": bool(setup["goals"])}


def position_before(game, number, actions, step, before):
    """The start of a step, with every draw scripted."""
    players = []
    for seat, player in enumerate(before["players"]):
        chosen = actions[seat]["selected"] if step["phase"] != "select" else []
        prestige = actions[seat]["prestige"] if chosen else None
        players.append(
            {key: player[key] for key in ("tableau", "hand", "goods", "prestige", "goals")}
            | {
                "chips": player["vp_chips"],
                "saved": {SAVING_WORLD: player["saved"]} if player["saved"] else {},
                "prestige_on_tile": player["prestige_on_lead_tile"],
                "prestige_card_used": player["prestige_search_used"]
                and not (step["phase"] == "search" and "search" in chosen),
                "actions": chosen,
                "prestige_action": prestige,
                "draws": draws_of(step, seat),
            }
        )
    return {
        "scenario": scenario_of(game),
        "round": number,
        "phase": step["phase"],
        "first_seat": 0,
        "goals": game["setup"]["goals"],
        "discards": before["discard_pile"],
        "players": players,
    }


def seen_by_record(state):
    """A state in the terms of a record's `after`."""
    table, names = state._table, state._ruleset.catalog.names
    spots = enumerate(table.spots[: len(names)]) if table.rules.prestige else ()
    saved = [(names[card], spot) for card, spot in spots if spot.zone == Zone.SAVED]
    seen = {
        "vp_pool": state.chip_pool,
        "draw_pile": state.supply_size,
        "discard_pile": state.discard_size,
        "both_piles": state.supply_size + state.discard_size,
    }
    for seat, (empire, hand) in enumerate(zip(state.players, state.hands, strict=True)):
        seen |= {
            (seat, "hand"): sorted(hand),
            (seat, "tableau"): list(empire.tableau),
            (seat, "goods"): sorted(empire.goods),
            (seat, "vp_chips"): empire.chips,
            (seat, "prestige"): empire.prestige,
            (seat, "prestige_on_lead_tile"): table.players[seat].prestige_on_tile,
            (seat, "prestige_search_used"): empire.prestige_card_used,
            (seat, "saved"): sorted(
                n for n, spot in saved if table.spots[spot.holder].holder == seat
            ),
            (seat, "goals"): sorted(empire.goals),
            (seat, "military"): empire.military,
            (seat, "score"): empire.score,
        }
    return seen


def recorded(after):
    """A record's `after`, keyed like `seen_by_record`."""
    expected = {key: value for key, value in after.items() if key != "players"}
    expected["both_piles"] = after["draw_pile"] + after["discard_pile"]
    for seat, player in enumerate(after["players"]):
        for key, value in player.items():
            unordered = isinstance(value, list) and key != "tableau"
            expected[seat, key] = sorted(value) if unordered else value
    return expected


def differences(seen, expected):
    """As (engine, record). A field that the engine has no value for differs too."""
    pairs = ((key, seen.get(key, "unknown field"), value) for key, value in expected.items())
    return {key: (own, value) for key, own, value in pairs if own != value}


def replay_step(game, number, actions, step, before, left_out, tally):
    """The differences, and the state at the end of the step. `tally` counts the guesses."""
    if unheld := powers_not_held(step, before):
        return unheld, None
    position = position_before(game, number, actions, step, before)
    state, seats = read_state(position, pause=True, narrate=True), range(len(actions))
    expected = recorded(step["after"]) | recorded_course(step)
    for key in left_out:
        del expected[key]
    for seat in seats:
        # The record marks the search card as used on reveal, and gives it back if the search fails.
        if step["phase"] == "select" and "search" in actions[seat]["selected"]:
            expected[seat, "prestige_search_used"] = False
    scripts = [script_of(step, seat, actions[seat]) for seat in seats]
    failures = []
    for off_script, line in endings(Line(state, scripts, step["phase"]), tally):
        found = off_script
        if not off_script:
            line.state.check()
            found = differences(seen_by_record(line.state) | seen_course(line, before), expected)
        if not found:
            return {}, line.state
        failures.append(((bool(off_script), len(found)), found, line.state))
    return min(failures, key=lambda failure: failure[0])[1:]
