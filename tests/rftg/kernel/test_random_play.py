"""A seeded sample of `benchmarks.soak`."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import soak
from benchmarks.soak import SoakCase, play, random_scenario
from benchmarks.support.random_cards import random_cards
from simkit.core.compiling.engine import slow_reason
from simkit.rftg.cards import card as cards
from simkit.rftg.cards.random_powers import Designer
from simkit.rftg.kernel.parts import Effect
from simkit.rftg.kernel.rules import MAX_BONUS_TERMS, MAX_CARD_POWERS, MAX_DECK
from simkit.rftg.powers.language import parse_power
from simkit.rftg.powers.wordings import WORDINGS
from simkit.rftg.settings import Settings

BOTH_BOTS = ("heuristic", "random")


@pytest.mark.parametrize("seed", range(40))
def test_published_cards_break_no_invariant(seed):
    assert play(SoakCase(seed, 15, inspect=seed < 3)).fault is None


@pytest.mark.parametrize("seed", range(30))
def test_random_cards_break_no_invariant(seed):
    bots = BOTH_BOTS if seed % 3 == 0 else ("random",)
    assert play(SoakCase(seed, 5, bots, random_cards=True, inspect=seed < 4)).fault is None


def test_the_sample_covers_every_option():
    scenarios = [random_scenario(SoakCase(seed, 1))[0] for seed in range(40)]
    used = {key for keys in scenarios for key, value in keys.items() if value}
    files = {"set", "position", "card_file", "card_file_only", "robot_file", "cards"}
    files |= {"goal_file", "goal_file_only"}
    invented = random_scenario(SoakCase(0, 1, random_cards=True))[0]
    assert used | invented.keys() - {"cards"} == set(Settings.model_fields) - files
    assert {keys["players"] for keys in scenarios} == {1, 2, 3, 4, 5, 6}
    assert len({(tuple(keys["sets"]), keys["edition"]) for keys in scenarios}) >= 8


@pytest.mark.mostly_python
def test_random_cards_load_and_reach_every_effect_and_limit():
    # These seeds make many copies of few cards, so their full decks are quick to read.
    sizes = [MAX_DECK if seed in (1, 2, 8, 9, 11) else 100 for seed in range(12)]
    decks = [random_cards(random.Random(seed), size) for seed, size in enumerate(sizes)]
    made = [cards.read_card(row | {"name": name}) for deck in decks for name, row in deck.items()]
    assert {power.effect for card in made for power in card.powers} == set(Effect) - {Effect.NONE}
    assert {0, cards.MAX_COST} <= {card.cost for card in made}
    assert {-cards.MAX_VP, cards.MAX_VP} <= {card.vp for card in made}
    assert max(card.copies for card in made) == cards.MAX_COPIES
    assert max(len(card.powers) for card in made) >= max(MAX_CARD_POWERS, MAX_BONUS_TERMS)


@pytest.mark.parametrize("wording", WORDINGS, ids=lambda wording: wording.example)
@pytest.mark.mostly_python
def test_random_powers_keep_their_wording_and_print_back(wording):
    designer = Designer(random.Random(1))
    designer.names, designer.extremes = ['The "Gate"; a, b', "from an armed empire"], 0.3
    for _ in range(30):
        power = designer.power(wording)
        again = parse_power(power.timing, str(power))
        assert (again, again.fields) == (power, power.fields)


def test_a_broken_game_is_reported_as_a_fault(monkeypatch):
    keys, game = random_scenario(SoakCase(0, 1, base_only=True))
    game._ruleset.rules.openings[0].tableau[:2] = game._ruleset.catalog.copies("Drop Ships")
    monkeypatch.setattr(soak, "random_scenario", lambda _: (keys, game))
    assert "development built twice" in play(SoakCase(0, 1)).fault


class Fatal(SoakCase):
    """Ends the worker that receives it, as a crash in compiled code would."""

    def __reduce__(self):
        return os._exit, (1,)


def test_a_crash_is_laid_to_its_own_trial_and_the_run_goes_on():
    crashed, next_one = soak.outcomes([Fatal(0, 1), SoakCase(1, 1)], jobs=1)
    assert crashed.fault == "the process crashed or hung"
    assert next_one == play(SoakCase(1, 1))


def soak_in_subprocess(engine, arguments):
    command = [sys.executable, "-m", "benchmarks.soak", "--jobs=1", "--bots=heuristic,random"]
    return subprocess.run(
        [*command, "--per-scenario=1", "--no-checks", *arguments],
        cwd=Path(soak.__file__).parent.parent,
        env=os.environ | {"SIMKIT_ENGINE": engine},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout


@pytest.mark.mostly_python
@pytest.mark.parametrize(("games", "random_cards"), [(8, False), (3, True)])
def test_the_uncompiled_engine_plays_the_same_games(games, random_cards):
    if slow_reason():
        pytest.skip(f"no compiled engine to compare with: {slow_reason()}")
    here = [play(SoakCase(seed, 1, BOTH_BOTS, random_cards)) for seed in range(games)]
    printed = soak_in_subprocess("python", [f"--games={games}", *["--random-cards"] * random_cards])
    assert printed == f"{games} games, 0 faults, checksum {soak.checksum_of(here)}\n"
