"""Scenarios, and an agent whose actions depend on its arrays alone."""

import random
import zlib

import numpy as np

import simkit
from benchmarks.support.random_cards import random_cards

INVENTED = {
    "Toll Gate": {"type": "development", "cost": 1, "vp": 1, "copies": 6, "explore": "see 2 more"},
    "Spice World": {"cost": 0},
    "Gem World": {"copies": 4},
}
SCENARIOS = {
    "base": {"players": 3},
    "edited": {"players": 2, "cards": INVENTED},
    "arc": {"set": "brink_of_war", "players": 3, "goals": True, "takeovers": True},
    "draft": {"set": "gathering_storm", "players": 2, "draft": True},
    "robot": {"set": "gathering_storm", "players": 1},
    "frontiers": {"game": "frontiers", "players": 3, "goals": True},
    "frontiers two": {"game": "frontiers", "players": 2, "first_game": True},
}


def invented_deck(seed):
    """Nothing but random cards."""
    cards = random_cards(random.Random(seed), 80)
    return {"set": "brink_of_war", "players": 2, "takeovers": True, "round_limit": 14} | {
        "cards": {name: {"copies": 0} for name in published("brink_of_war")} | cards
    }


def published(name):
    return [row["name"] for row in simkit.listing("cards", name)]


def act(array, mask):
    legal = np.flatnonzero(mask)
    return legal[zlib.crc32(array.tobytes()) % len(legal)]


class Agent(simkit.Bot):
    def choose(self, observation, decision):
        return observation.encoding.actions[act(observation.array(), observation.action_mask())]


class CallingAgent(Agent, simkit.PartialBot):
    decides = ["action"]
    delegate = "heuristic"


def results(run, bot):
    """By game: a bot's seat, its score and its share of the win."""
    rows = run.players.collect().filter(bot=bot).select("game_id", "seat", "score", "win").rows()
    return {game_id: (seat, score, round(win, 4)) for game_id, seat, score, win in rows}
