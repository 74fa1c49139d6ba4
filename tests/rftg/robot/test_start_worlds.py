"""What each of the 16 start worlds changes."""

import pytest

import simkit
from benchmarks import soak
from simkit.core.game import Batch
from simkit.runs.runner import seating_for
from simkit.runs.scenario import load_scenario
from tests.rftg.robot import helpers
from tests.rftg.robot.helpers import DEVELOPMENTS, FILLER, MILITARY, SIX, WORLDS, tracks

# Its robot face; credit, economy and cards; Explore's three draws; Settle's two; a free response.
PRINTED = {
    "Old Earth": ("trade", (1, 0, 4), (1, 3, 1), (3, 2), False),
    "Epsilon Eridani": ("x2", (1, 1, 4), (1, 3, 1), (3, 2), True),
    "Alpha Centauri": ("settle", (2, 0, 4), (1, 3, 1), (4, 2), True),
    "New Sparta": ("settle", (1, 0, 4), (1, 3, 1), (5, 4), True),
    "Earth's Lost Colony": ("x2", (1, 1, 4), (1, 3, 1), (3, 2), False),
    "Separatist Colony": ("explore", (1, 0, 4), (3, 7, 3), (3, 2), True),
    "Ancient Race": ("trade", (0, 0, 3), (1, 3, 1), (3, 2), False),
    "Damaged Alien Factory": ("produce", (1, 0, 4), (1, 3, 1), (3, 2), False),
    "Doomed World": ("settle", (1, 0, 4), (1, 3, 1), (3, 2), False),
    "Rebel Cantina": ("settle", (1, 0, 4), (1, 3, 1), (4, 3), False),
    "Galactic Developers": ("develop", (1, 0, 4), (1, 3, 1), (3, 2), False),
    "Imperium Warlord": ("settle", (1, 0, 4), (2, 5, 2), (5, 2), True),
    "Galactic Scavengers": ("produce", (2, 0, 3), (1, 3, 1), (3, 2), False),
    "Uplift Mercenary Force": ("settle", (1, 0, 4), (3, 7, 3), (5, 5), False),
    "Alien Research Team": ("explore", (1, 0, 4), (3, 7, 3), (3, 2), False),
    "Rebel Freedom Fighters": ("settle", (1, 0, 4), (2, 5, 2), (5, 2), True),
}
MILITARY_ROBOTS = [
    *("Epsilon Eridani", "New Sparta", "Separatist Colony"),
    *("Imperium Warlord", "Uplift Mercenary Force", "Rebel Freedom Fighters"),
]
ALIEN, ALIEN_MILITARY = "Deserted Alien Outpost", "Alien Robot Sentry"


def robot_after(phase, world, **keys):
    return helpers.robot_after(phase, world=world, sets="brink_of_war", **keys)


def findable(world):
    return (
        ALIEN
        if world == "Alien Research Team"
        else (MILITARY if world in MILITARY_ROBOTS else WORLDS)[0]
    )


@pytest.mark.parametrize("world", PRINTED)
def test_set_up(world):
    state = simkit.rftg.new_game(set="brink_of_war", robot={"start_world": world})
    player, robot = state.players
    assert (robot.tableau, robot.goods) == ((world,), ())
    assert (robot.robot.face, tracks(robot)) == PRINTED[world][:2]
    assert (player.hand_size, state.decision().seat, state.chip_pool) == (6, 0, 29)


@pytest.mark.parametrize("world", PRINTED)
def test_explore_draws(world):
    both = ["explore_+5", "explore_+1+1"]
    cases = {"robot": both[:1]}, {"robot": both}, {"player": both}
    assert tuple(robot_after("explore", world, **c).hand_size for c in cases) == PRINTED[world][2]


@pytest.mark.parametrize("world", PRINTED)
def test_settle_draws_and_what_a_response_costs(world):
    *_, (action, response), free = PRINTED[world]
    card = findable(world)
    if world != "Doomed World":
        robot = robot_after("settle", world, robot=["settle"], hand=[card])
        assert (robot.tableau[-1], tracks(robot)) == (card, (0, 0, action))
    robot = robot_after("settle", world, player=["settle"], hand=[card], credit=1)
    assert (robot.tableau[-1], tracks(robot)) == (card, (free, 0, response))
    assert len(robot_after("settle", world, player=["settle"], hand=[card]).tableau) == 1 + free


@pytest.mark.parametrize("world", [world for world in PRINTED if world != "Alien Research Team"])
def test_which_worlds_it_looks_for(world):
    for stack in ([WORLDS[0], MILITARY[0]], [MILITARY[0], WORLDS[0]]):
        robot = robot_after("settle", world, player=["settle"], credit=1, hand=[FILLER[0], *stack])
        assert robot.tableau[-1] == (stack[0] if world == "Rebel Cantina" else findable(world))


@pytest.mark.parametrize("world", PRINTED)
def test_credit_on_produce(world):
    gain = world in ("Rebel Cantina", "Galactic Scavengers")
    assert tracks(robot_after("produce", world, robot=["produce"])) == (gain, 1, 0)
    assert tracks(robot_after("produce", world, player=["produce"])) == (gain, 0, 0)


def test_old_earth_turns_to_x2_for_good_after_its_first_trade():
    assert robot_after("consume", "Old Earth", robot=["consume_trade"]).robot.face == "x2"
    assert robot_after("consume", "Old Earth", robot=["consume_2x"]).robot.face == "trade"
    assert robot_after("consume", "Old Earth", player=["consume_trade"]).robot.face == "trade"
    assert (
        robot_after("consume", "Old Earth", robot=["consume_trade"], face="x2").robot.face == "x2"
    )


@pytest.mark.parametrize(
    ("phase", "who", "action", "before", "afterwards"),
    [
        ("consume", "robot", "consume_trade", "trade", "produce"),
        ("consume", "robot", "consume_trade", "produce", "produce"),
        ("produce", "robot", "produce", "produce", "trade"),
        ("produce", "robot", "produce", "trade", "trade"),
        ("produce", "player", "produce", "produce", "produce"),
    ],
)
def test_damaged_alien_factory_flips_its_counter(phase, who, action, before, afterwards):
    robot = robot_after(phase, "Damaged Alien Factory", face=before, **{who: [action]})
    assert robot.robot.face == afterwards


def test_doomed_world_moves_house_on_its_first_settle_action_only():
    flips = ["Gem World", "Rebel Outpost", "Lost Species Ark World", "Spice World"]
    robot = robot_after(
        "settle", "Doomed World", robot=["settle"], credit=1, hand=WORLDS[1:2], draws=flips
    )
    assert (robot.tableau, tracks(robot)) == (("Lost Species Ark World",), (3, 1, 1))
    later = {
        "tableau": ["Lost Species Ark World"],
        "start_world": "Doomed World",
        "hand": WORLDS[:1],
    }
    robot = robot_after("settle", "Doomed World", robot=["settle"], **later)
    assert (robot.tableau[-1], tracks(robot)) == (WORLDS[0], (0, 0, 3))


@pytest.mark.parametrize(
    ("who", "credit", "stack", "placed", "afterwards"),
    [
        ("robot", 1, [SIX], SIX, (1, 0, 3)),
        ("player", 0, [DEVELOPMENTS[0]], DEVELOPMENTS[0], (0, 0, 1)),
        ("player", 1, [DEVELOPMENTS[0]], DEVELOPMENTS[0], (1, 0, 1)),
        ("player", 1, [SIX], SIX, (0, 0, 1)),
        ("player", 0, [SIX, DEVELOPMENTS[0]], DEVELOPMENTS[0], (0, 0, 1)),
        ("player", 2, [SIX], "Galactic Developers", (0, 0, 1)),
    ],
)
def test_galactic_developers(who, credit, stack, placed, afterwards):
    robot = robot_after(
        "develop", "Galactic Developers", credit=credit, hand=stack, **{who: ["develop"]}
    )
    assert (robot.tableau[-1], tracks(robot)) == (placed, afterwards)
    assert robot.robot.counters == (credit == 2)


def test_uplift_mercenary_force_draws_for_each_chromosome_world():
    tableau = ["Uplift Mercenary Force", "Avian Uplift Race", "Reptilian Uplift Race", "Gem World"]
    robot = robot_after("settle", "", robot=["settle"], tableau=tableau, hand=MILITARY[:1])
    assert robot.hand_size == 4 + 3


@pytest.mark.parametrize(
    ("who", "stack", "placed"),
    [
        ("robot", [WORLDS[0], MILITARY[0], ALIEN_MILITARY], ALIEN_MILITARY),
        ("robot", [WORLDS[0], ALIEN], ALIEN),
        ("player", [MILITARY[0], WORLDS[0], ALIEN], WORLDS[0]),
        ("player", [MILITARY[0], ALIEN_MILITARY, WORLDS[0]], ALIEN_MILITARY),
    ],
)
def test_alien_research_team_settles(who, stack, placed):
    robot = robot_after("settle", "Alien Research Team", credit=1, hand=stack, **{who: ["settle"]})
    assert robot.tableau[1:] == (placed,)


def test_alien_research_team_consumes():
    team = "Alien Research Team"
    assert robot_after("consume", team, robot=["consume_trade"]).robot.credit == 3
    alone = robot_after("consume", team, robot=["consume_2x"], economy=1)
    found = robot_after("consume", team, robot=["consume_2x"], economy=1, tableau=[team, ALIEN])
    assert [(r.chips, r.prestige, r.robot.economy) for r in (alone, found)] == [
        (2, 0, 2),
        (2, 1, 1),
    ]


@pytest.mark.parametrize(
    ("phase", "stack", "prestige"),
    [
        ("settle", ["Imperium Warlord", "Rebel Miners"], 1),
        ("settle", ["Outlaw World"], 0),
        ("develop", ["Imperium Troops", "Rebel Pact"], 1),
        ("develop", ["Drop Ships"], 0),
    ],
)
def test_rebel_freedom_fighters(phase, stack, prestige):
    robot = robot_after(phase, "Rebel Freedom Fighters", robot=[phase], hand=stack)
    assert (robot.tableau[1:], robot.prestige) == ((stack[-1],), prestige)
    assert robot.hand_size == {"settle": 5, "develop": 2}[phase]


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize(
    ("sets", "count"),
    [("base", 5), ("gathering_storm", 9), ("rebel_vs_imperium", 12), ("brink_of_war", 16)],
)
def test_random_play_breaks_no_invariant_for_any_world(sets, count, edition):
    scenario = load_scenario({"set": sets, "edition": edition, "players": 1})
    bots = seating_for(scenario, "random").entrants
    players = scenario.game.play(Batch(1, 0, 25 * count, bots, checking=True))[
        "players"
    ].to_pylist()
    for seat in (0, 1):
        assert {row["start_world"] for row in players[seat::2]} == set(list(PRINTED)[:count])


def test_random_robots_are_saved_sampled_and_replayed():
    trials = (soak.SoakCase(seed, 4, inspect=True) for seed in range(150))
    alone = [trial for trial in trials if soak.random_scenario(trial)[1].automata]
    assert len(alone) > 5
    assert [soak.play(trial).fault for trial in alone] == [None] * len(alone)
