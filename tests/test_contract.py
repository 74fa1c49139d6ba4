"""What the rest of simkit needs of any game. A new game adds its scenarios here."""

import itertools
import json
import random
import re
from pathlib import Path

import polars as pl
import pytest

import simkit
from simkit.core.bot import Entrant
from simkit.core.game import Batch
from simkit.core.kernel.batch import Level
from simkit.runs.bots.seating import seat_bots
from simkit.runs.games import GAMES, game_class
from simkit.runs.scenario import load_scenario
from tests.runs.support import python

SCENARIOS = {
    "base": {"game": "rftg", "players": 3},
    "arc": {"game": "rftg", "set": "brink_of_war", "players": 2, "goals": True, "takeovers": True},
    "robot": {"game": "rftg", "set": "gathering_storm", "players": 1},
    "frontiers first": {"game": "frontiers", "players": 3, "first_game": True},
    "frontiers two": {"game": "frontiers", "players": 2, "goals": True},
    "frontiers five": {"game": "frontiers", "players": 5, "goals": True},
}
COLUMNS = {
    "card_info": "card type cost vp kind keywords copies text",
    "games": "game_id deal_id players rounds end_reason picks",
    "players": "game_id seat bot start_world start_worlds_offered score win tie_break",
    "cards": "game_id seat card in_opening_deal round_seen kept round_placed in_tableau vp",
    "goals": "game_id goal seat vp first_round held_at_end",
    "rounds": "game_id seat round actions score",
    "decisions": "game_id step seat round phase kind options chosen",
}
PACKAGE = Path(simkit.__file__).parent
GAME_FOLDERS = {*GAMES, "galaxy"}
REGISTRIES = {"simkit/analysis/measures/registry.py", "simkit/report/balance/registry.py"}
GAME_WORDS = (
    r"galaxy|military|defense|\bgoods\b|novelty|windfall|development|\d-cost|six_cost|bonus: "
    r"|\bchips\b|_vp\b|prestige|takeover|priority|\bcounters\b|economy|colon(y|ies|ist)"
)
BOTS = [
    "random",
    "heuristic",
    "expert:depth=0",
    "expert",
    "mcts:iterations=8",
    "heuristic:error=0.3:bar=settle",
]


@pytest.fixture(params=SCENARIOS, scope="module")
def game(request):
    return load_scenario(SCENARIOS[request.param]).game


def states(game, deal):
    """Each decision of a random game."""
    state, rng = game.new_state(1, deal), random.Random(deal)
    while decision := state.decision():
        yield state, decision
        state.apply(rng.choice(decision.options))


def played(game, bot, games=6):
    bots = seat_bots(bot, game, Path()).entrants
    tables = game.play(Batch(1, 0, games, bots, level=Level.DECISIONS, checking=True))
    return {name: pl.from_arrow(table) for name, table in tables.items()}


def test_every_game_is_covered():
    assert {keys["game"] for keys in SCENARIOS.values()} == set(GAMES)


def general_files(*layers):
    """Those of some layers, outside the folders that are named for a game or for both."""
    files = (file.relative_to(PACKAGE) for layer in layers for file in (PACKAGE / layer).rglob("*"))
    return [
        PACKAGE / file
        for file in files
        if file.suffix in (".py", ".html", ".js") and not GAME_FOLDERS & set(file.parts)
    ]


def matching(pattern, files):
    found = (file for file in files if re.search(pattern, file.read_text("utf-8"), re.IGNORECASE))
    return {file.relative_to(PACKAGE.parent).as_posix() for file in found}


def test_shared_code_names_no_game():
    files = general_files("core", "runs", "lab", "analysis", "report")
    files += (PACKAGE.parent / "bots" / "expert" / "kernel").glob("*.py")
    # Besides the registries: the scenario that each list shows by default, and the package's name.
    others = {"simkit/runs/games.py", "simkit/runs/listing.py", "simkit/runs/version.py"}
    assert matching("|".join(GAMES), files) == REGISTRIES | others


def test_general_measures_and_reports_use_no_games_words():
    files = [*general_files("lab", "analysis", "report"), PACKAGE / "core" / "lexicon.py"]
    assert matching(GAME_WORDS, files) <= REGISTRIES


def test_a_decision_has_distinct_options_and_a_copy_goes_its_own_way(game):
    for state, decision in states(game, 0):
        state.check()
        assert len(set(map(str, decision.options))) == len(decision.options) > 1
        state.copy().apply(str(decision.options[-1]))
        assert state.decision() == decision
    assert len(state.scores) == game.seats
    assert {state.scores[seat] for seat in state.winners} == {max(state.scores)}


def test_a_position_reads_back_and_plays_on_the_same(game):
    for state, decision in itertools.islice(states(game, 0), 0, 400, 2):
        _, loaded = type(game).at_position(json.loads(state.to_json()))
        assert (loaded.decision(), loaded.scores) == (decision, state.scores)
        for each in (loaded, original := state.copy()):
            each.apply(decision.options[0])
        assert (loaded.decision(), repr(loaded)) == (original.decision(), repr(original))


def test_a_sample_agrees_with_what_its_seat_sees(game):
    rng = random.Random(2)
    for state, decision in states(game, 1):
        view = state.observation()
        sample = view.sample(rng)
        sample.check()
        assert (sample.decision(), repr(sample.observation())) == (decision, repr(view))


@pytest.mark.parametrize("name", BOTS[1:])
def test_no_bot_reads_what_is_hidden(game, name):
    bot, rng = seat_bots(name, game, Path()).entrants[0].make(), random.Random(3)
    for step, (state, decision) in enumerate(states(game, 2)):
        if step % 4 == 0:
            picks = set()
            for view in (state.observation(), state.observation().sample(rng).observation()):
                bot.rng.seed(step)
                picks.add(bot.choose(view, decision))
            assert len(picks) == 1


@pytest.mark.parametrize("name", BOTS)
def test_a_batch_logs_the_tables_and_replays_from_its_picks(game, name):
    tables = played(game, name, 3) | {"card_info": pl.from_arrow(game.card_info())}
    for table, columns in COLUMNS.items():
        assert set(columns.split()) <= set(tables[table].columns)
    players = tables["players"]
    assert (
        players.select(pl.sum_horizontal(*game.lexicon.score_parts))
        .to_series()
        .equals(players["score"])
    )
    assert players["win"].sum() == pytest.approx(3)
    assert set(tables["rounds"]["actions"].explode().drop_nulls()) <= set(game.lexicon.actions)
    again = game_class(game.name).from_resolved(json.loads(json.dumps(game.resolved())))
    assert again.resolved() == game.resolved()
    for row in tables["games"].to_dicts():
        assert set(row["end_reason"].split("+")) <= {*game.lexicon.endings, "round_limit"}
        story = again.tell(1, row["deal_id"], row["picks"], ["bot"] * game.seats)
        assert list(story.scores) == players.filter(game_id=row["game_id"])["score"].to_list()
        assert again.tell(1, row["deal_id"], row["picks"][:-1], ["bot"] * game.seats).scores is None


def test_a_bot_in_python_plays_as_its_compiled_self(game):
    compiled = seat_bots("heuristic", game, Path()).entrants[0].make()

    class Asked(simkit.Bot):
        def choose(self, observation, decision):
            compiled._rng = self.rng
            return compiled.choose(observation, decision)

    slow = game.play(Batch(1, 0, 2, [Entrant("asked", Asked)] * game.players))
    assert (
        slow["games"]["picks"].to_pylist()
        == played(game, "heuristic", 2)["games"]["picks"].to_list()
    )


@pytest.mark.parametrize("scenario", ["frontiers two", "base"])
def test_the_uncompiled_engine_plays_the_same_games(scenario, tmp_path, monkeypatch):
    code = f"""
import os, simkit
for bot, games in [("heuristic", 4), ("expert:depth=0", 1)]:
    out = bot + os.environ["OUT"]
    run = simkit.run({SCENARIOS[scenario]}, games=games, bots=bot, jobs=1, quiet=True, out=out)
    print(run.games.collect()["picks"].to_list())
"""
    monkeypatch.setenv("OUT", "-fast")
    fast = python(code, tmp_path)
    monkeypatch.setenv("OUT", "-slow")
    monkeypatch.setenv("SIMKIT_ENGINE", "python")
    assert python(code, tmp_path) == fast
    assert len(fast) > 500
