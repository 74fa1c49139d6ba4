"""Positions written briefly, with made-up tiles where a rule needs exact numbers."""

from simkit.frontiers import load_position


def seat(*colonies, **keys):
    return {"colonies": list(colonies), **keys}


def position(*seats, tiles=None, scenario=None, **keys):
    """Seats that are not given are empty. The game has two unless more are given."""
    players = [*seats, *[{}] * (2 - len(seats))]
    options = dict(scenario or {}) | ({"cards": tiles} if tiles else {})
    if "goals" in keys or "goal_stack" in keys:
        options["goals"] = True
    return load_position({"scenario": options, "players": players, **keys})


def world(cost=0, **cells):
    return {"type": "world", "cost": cost, **cells}


def fort(defense, **cells):
    return {"type": "military world", "cost": defense, **cells}


def farm(kind, **cells):
    return world(kind=kind, goods="production", **cells)


def windfall(kind, **cells):
    return world(kind=kind, goods="windfall", **cells)


def development(cost=1, **cells):
    return {"type": "development", "cost": cost, **cells}


def options(state):
    return [str(option) for option in state.decision().options]


def play(state, *picks):
    """A pick that ends in `:` stands for the one option that begins so."""
    for pick in picks:
        if pick.endswith(":"):
            (pick,) = (option for option in options(state) if option.startswith(pick))
        state.apply(pick)
        state.check()
    return state


def finish_action(state):
    """Each seat passes, takes colonists, or else takes its first option."""
    while (decision := state.decision()) and decision.kind != "action":
        texts = options(state)
        play(state, next((text for text in ("pass", "colonists") if text in texts), texts[0]))
    return state


def select(state, *actions):
    for action in actions:
        finish_action(play(state, f"action:{action}"))
    return state


def idle_round(state):
    """The rest of the round, by the actions that change least."""
    number = state.round
    while state.decision() and state.round == number:
        quiet = ("retreat", "develop", "produce", "explore", "envoys", "consume")
        select(state, next(a for a in quiet if f"action:{a}" in options(state)))
    return state


def ending(state):
    """None while the game goes on."""
    from simkit.core.base.tables import ending_name
    from simkit.frontiers.kernel.table import Ending

    return None if state.decision() else ending_name(Ending, state._table.ending)


def many(count, make, prefix="W"):
    """So many like tiles, by name."""
    return {f"{prefix}{number}": make for number in range(count)}
