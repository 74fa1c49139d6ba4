"""Plays one recorded step on the engine, and lists how the outcome differs from the record."""

from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.table import Zone
from simkit.rftg.positions import read_state
from tests.conformance.choices import draws_of, picks_of

MAX_TRIES = 3000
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
    saved = [
        (names[card], spot) for card, spot in enumerate(table.spots) if spot.zone == Zone.SAVED
    ]
    seen = {
        "vp_pool": state.chip_pool,
        "draw_pile": state.supply_size,
        "discard_pile": state.discard_size,
        "both_piles": state.supply_size + state.discard_size,
    }
    for seat, empire in enumerate(state.players):
        seen |= {
            (seat, "hand"): sorted(state.hands[seat]),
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
    return {key: (seen[key], value) for key, value in expected.items() if seen[key] != value}


def _events(state, event):
    journal = state._journal
    return [entry for entry in journal.events[: journal.event_count] if entry.event == event]


def _on_the_way(state, step):
    """What the record says about the course of a step, beside what the engine did."""
    seen, expected = {}, {}
    for seat, record in enumerate(step["players"]):
        script = state._journal.scripts[seat]
        seen[seat, "draws"], expected[seat, "draws"] = script.drawn, script.size
        if "draw" in record:
            explored = [entry for entry in _events(state, Event.EXPLORED) if entry.seat == seat]
            mixed = 2 if record["mix_with_hand"] and record["draw"] > record["keep"] else 1
            seen[seat, "draw"], expected[seat, "draw"] = len(explored), record["draw"] * mixed
        if "powers" in record:
            chips = [entry.first for entry in _events(state, Event.CHIPS) if entry.seat == seat]
            seen[seat, "vp"] = chips
            expected[seat, "vp"] = [power["vp"] for power in record["powers"] if "vp" in power]
    seen["battles"] = [(entry.first, entry.second) for entry in _events(state, Event.ATTACKED)]
    fought = [takeover for takeover in step.get("takeovers", []) if "attack" in takeover]
    expected["battles"] = [(takeover["attack"], takeover["defense"]) for takeover in fought]
    seen["reshuffles"] = len(_events(state, Event.RESHUFFLED))
    expected["reshuffles"] = step.get("reshuffles", 0)
    return differences(seen, expected)


class Replay:
    """Searches for picks, among those that the record names, that end as the record does.

    The record leaves out some picks (passes, the order of Produce powers), and the engine makes
    any pick that has one option, so the two lists cannot simply be zipped.
    """

    def __init__(self, step, expected):
        self.step, self.expected = step, expected
        self.tries = 0
        self.legal = {}
        self.closest = self.stuck = None
        self.state = None

    def _candidates(self, decision, wishes):
        texts = [str(option) for option in decision.options]
        tried = set()
        for index, wish in enumerate(wishes):
            for text in texts:
                if text not in tried and f"{text} ".startswith((f"{wish}:", f"{wish} ")):
                    tried.add(text)
                    yield text, wishes[:index] + wishes[index + 1 :]
        for text in texts:
            any_power = decision.kind == "produce"
            open_kind = decision.kind == "good_kind" and not tried
            if text not in tried and (text in ("pass", "buy", "conquer") or any_power or open_kind):
                yield text, wishes

    def _judge(self, state, found):
        self.tries += 1
        if self.closest is None or len(found) < len(self.closest):
            self.closest, self.state = found, state
        return not found

    def search(self, state, wishes):
        decision = state.decision()
        if decision is None:
            state.check()
            found = differences(seen_by_record(state), self.expected) | _on_the_way(
                state, self.step
            )
            return self._judge(state, found)
        if decision.kind in ("develop", "settle"):
            self.legal[decision.seat] = sorted(
                option.card for option in decision.options if option.card
            )
        candidates = list(self._candidates(decision, wishes[decision.seat]))
        if not candidates:
            stuck = (list(map(str, decision.options)), wishes[decision.seat])
            self.tries += 1
            self.stuck = self.stuck or {str(decision): stuck}
        for number, (text, rest) in enumerate(candidates, start=1):
            following = state if number == len(candidates) else state.copy()
            following.apply(text)
            if self.search(following, {**wishes, decision.seat: rest}):
                return True
            if self.tries >= MAX_TRIES:
                break
        return False


def replay_step(game, number, actions, step, before, left_out):
    """The differences, and the state at the end of the step."""
    state = read_state(
        position_before(game, number, actions, step, before), pause=True, narrate=True
    )
    expected = {key: value for key, value in recorded(step["after"]).items() if key not in left_out}
    seats = range(len(actions))
    for seat in seats:
        # The record marks the search card as used on reveal, and gives it back if the search fails.
        if step["phase"] == "select" and "search" in actions[seat]["selected"]:
            expected[seat, "prestige_search_used"] = False
    replay = Replay(step, expected)
    replay.search(state, {seat: picks_of(step, seat, actions[seat]) for seat in seats})
    found = dict(replay.stuck if replay.closest is None else replay.closest)
    for seat, record in enumerate(step["players"]):
        if "legal" in record and replay.legal.get(seat, []) != sorted(set(record["legal"])):
            found[seat, "legal"] = (replay.legal.get(seat, []), record["legal"])
    return found, replay.state
