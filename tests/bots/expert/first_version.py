"""Files as simkit 0.1.0 wrote them, with noise in every row. This module also runs under 0.1.0."""

import hashlib
import random

import numpy as np

import simkit
from simkit_bots.expert.bots import ExpertBot

SHAPES = {
    "CARD": (596, 192),
    "CARD_TO_RIVAL": (192, 64),
    "CARD_TO_TRUNK": (192, 192),
    "CARD_TO_ITEM": (192, 64),
    "RIVAL": (140, 64),
    "TRUNK": (452, 192),
    "CONTEXT": (192, 64),
    "ITEM": (212, 64),
    "TOP": (192, 128),
    "POOL": (129, 128),
    "QUERY": (184, 64),
    "FORECAST": (4, 128),
}
SCENARIOS = {
    "duel": ("rftg", {"players": 2, "advanced": True}),
    "arc": ("rftg", {"players": 3, "set": "brink_of_war", "goals": True, "takeovers": True}),
    "draft": ("rftg", {"players": 3, "set": "gathering_storm", "draft": True}),
    "solitaire": ("rftg", {"set": "brink_of_war", "robot": {"difficulty": "hard"}}),
    "frontiers": ("frontiers", {"game": "frontiers", "players": 3, "goals": True}),
}


def noise():
    """Each layer's integers, from -512 to 511."""
    layers = {}
    for name, (rows, width) in SHAPES.items():
        data = hashlib.shake_128(name.encode()).digest(2 * rows * width)
        layers[name] = (np.frombuffer(data, "<i2") >> 6).reshape(rows, width)
    return layers


def write_first_version(path, game):
    layers = {name.lower(): matrix for name, matrix in noise().items()}
    np.savez(path, inputs_version=1, game=np.frombuffer(game.encode(), np.int8), **layers)
    return path


def picks_digest(weights, scenario, out, depth=0):
    """Of some games by the policy, or of one with a look-ahead, which reads the forecasts too."""
    run = simkit.run(
        scenario | {"round_limit": 20},
        games=1 if depth else 40,
        bots=f"expert:depth={depth}:weights={weights}",
        out=out / str(depth),
        jobs=1,
        log="games",
        quiet=True,
    )
    return hashlib.sha256(b"".join(run.games.sort("game_id").collect()["picks"])).hexdigest()[:12]


def answers(weights, name, read):
    """What `read` makes of the policy's memory and pick, at each decision of one random game."""
    game, scenario = SCENARIOS[name]
    settings = {key: value for key, value in scenario.items() if key != "game"}
    state, rng = getattr(simkit, game).new_game(round_limit=12, **settings), random.Random(name)
    bot = ExpertBot(0, weights)
    while decision := state.decision():
        observation = state.observation()
        searcher = bot.memory(observation._variant())
        searcher.activations.subtotals = None
        yield read(searcher, decision.index(bot.choose(observation, decision)))
        state.apply(rng.choice(decision.options))
