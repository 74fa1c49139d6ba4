"""The twenty goals."""

import pytest

from simkit.rftg import new_game
from tests.rftg.kernel.arc1.helpers import OORT, arc, declare, finish, seat, spare
from tests.rftg.table import play

FIRST = {
    # goal: the set that brings it in the first edition, and in the second
    "Galactic Standard of Living": (1, 1),
    "Galactic Status": (1, 1),
    "Innovation Leader": (1, 1),
    "Budget Surplus": (1, 1),
    "System Diversity": (1, 1),
    "Overlord Discoveries": (1, 1),
    "Expansion Leader": (2, 1),
    "Galactic Riches": (2, 1),
    "Uplift Knowledge": (2, 2),
    "Military Influence": (3, 2),
    "Galactic Standing": (3, 3),
    "Peace/War Leader": (3, 3),
}
MOST = {
    "Production Leader": (1, 1),
    "Greatest Infrastructure": (1, 1),
    "Greatest Military": (1, 1),
    "Largest Industry": (1, 1),
    "Propaganda Edge": (2, 1),
    "Prosperity Lead": (3, 1),
    "Research Leader": (2, 2),
    "Galactic Prestige": (3, 3),
}
SETS = {1: "gathering_storm", 2: "rebel_vs_imperium", 3: "brink_of_war"}
NEUTRAL = seat(None, "Deserted Alien Library")
WINDFALLS = ["Refugee World", "Asteroid Belt", "Pre-Sentient Race", "Alien Robot Sentry"]
PRODUCERS = ["Gem World", "Comet Zone", "Hive World", "Alien Robotic Factory"]
FIVE_PHASES = ["Expedition Force", "Public Works", "Spice World"]
DEVELOPMENTS = ["Export Duties", "Colony Ship", "Genetics Lab", "Mining Robots"]


def with_goal(goal, *players, scenario=None, **keys):
    return arc(*players, scenario={"goals": True, **(scenario or {})}, goals=[goal], **keys)


def holders(state):
    return [player.seat for player in state.players if player.goals]


def goal_points(state):
    """For tableaus with no end-of-game bonus."""
    return [
        p.score - p.chips - p.prestige - sum(state.cards[card].vp for card in p.tableau)
        for p in state.players
    ]


def meets(goal, tableau, takeovers=False, **keys):
    """Whether an empire takes a goal in the first check of a game."""
    player = seat(None, *tableau, **keys)
    return holders(with_goal(goal, player, NEUTRAL, scenario={"takeovers": takeovers})) == [0]


@pytest.mark.parametrize(
    ("goal", "short", "last_card", "near_miss"),
    [
        ("Galactic Status", ["Old Earth"], "Trade League", "Pan-Galactic Research"),
        ("Galactic Status", ["Old Earth"], "Uplift Code", "Imperium Planet Buster"),
        ("Galactic Status", ["Old Earth"], "New Economy", "Federation Capital"),
        ("Galactic Status", ["Old Earth"], "Imperium Seat", "Gene Designers"),
        ("Innovation Leader", [*FIVE_PHASES[:2], "Gem World"], "Export Duties", "Tourist World"),
        ("Innovation Leader", FIVE_PHASES[1:], "Imperium Warlord", "Pan-Galactic Security Council"),
        ("System Diversity", WINDFALLS[:3], "Alien Robotic Factory", "Deserted Alien World"),
        ("System Diversity", PRODUCERS[1:], OORT, "Expanding Colony"),
        ("Overlord Discoveries", ["Alien Burial Site", OORT], "Alien Cornucopia", "Hive World"),
        ("Uplift Knowledge", ["Uplift Code", "Avian Uplift Race"], "Uplift Gene Breeders", OORT),
        ("Military Influence", ["Imperium Troops", "Imperium Seat"], "Imperium Capital", OORT),
        (
            "Military Influence",
            ["New Sparta", "Hive World", "Rebel Base"],
            "Pirate World",
            "Imperium Capital",
        ),
        ("Peace/War Leader", ["Empath World"], "Gem World", "Export Duties"),
        ("Peace/War Leader", ["Old Earth", "Gem World"], "Contact Specialist", "Space Marines"),
        ("Production Leader", PRODUCERS[:3], "Damaged Alien Factory", "Asteroid Belt"),
        ("Greatest Infrastructure", DEVELOPMENTS[:3], "Drop Ships", "Old Earth"),
        ("Greatest Military", ["New Sparta", "Drop Ships"], "Rebel Troops", "Galactic Imperium"),
        ("Greatest Military", ["New Sparta", "Drop Ships"], "Outlaw World", "New Military Tactics"),
        ("Largest Industry", ["Gem World", "Asteroid Belt"], "Comet Zone", "Hive World"),
        ("Largest Industry", ["Gem World", "Asteroid Belt"], OORT, "Mining Robots"),
        ("Propaganda Edge", ["Rebel Base", "Rebel Miners"], "Rebel Colony", "Rebel Cantina"),
        ("Propaganda Edge", ["Rebel Base", "Rebel Miners"], "Rebel Council", "Rebel Troops"),
        ("Propaganda Edge", ["Rebel Base", "Rebel Miners"], "Rebel Outpost", "New Sparta"),
        ("Prosperity Lead", ["Gambling World", "Old Earth"], "Galactic Salon", "Export Duties"),
        ("Research Leader", ["Rebel Pact", "Doomed World"], "Pan-Galactic Hologrid", "Old Earth"),
    ],
)
def test_a_goal_reads_its_exact_wording(goal, short, last_card, near_miss):
    assert meets(goal, [*short, last_card])
    assert not meets(goal, [*short, near_miss])


def test_negative_military_counts_against_greatest_military():
    assert not meets("Greatest Military", ["Drop Ships", "Lost Alien Battle Fleet", "Empath World"])


def test_expansion_leader_takes_eight_cards():
    assert meets("Expansion Leader", [*PRODUCERS, *DEVELOPMENTS])
    assert not meets("Expansion Leader", [*PRODUCERS, *DEVELOPMENTS[:3]])


def test_the_war_half_of_peace_war_leader_needs_takeovers():
    goal, worlds = "Peace/War Leader", ["New Sparta", "Hive World"]
    assert meets(goal, [*worlds, "Imperium Seat"], takeovers=True)
    assert not meets(goal, [*worlds, "Imperium Seat"], takeovers=False)
    assert not meets(goal, ["New Sparta", "Gem World", "Imperium Seat"], takeovers=True)
    assert not meets(goal, [*worlds, "Rebel Pact"], takeovers=True)


@pytest.mark.parametrize(
    ("goal", "chips", "prestige", "met"),
    [
        ("Galactic Standard of Living", 4, 0, True),
        ("Galactic Standard of Living", 3, 2, False),
        ("Galactic Standing", 2, 2, True),
        ("Galactic Standing", 1, 3, False),
        ("Galactic Standing", 5, 1, False),
        ("Galactic Prestige", 0, 3, True),
        ("Galactic Prestige", 5, 2, False),
    ],
)
def test_goals_for_chips_and_prestige_after_gaining_one_chip(goal, chips, prestige, met):
    state = with_goal(goal, seat("consume_trade", "Galactic Salon", chips=chips, prestige=prestige))
    assert holders(state) == [0] * met


def test_the_prestige_leaders_chip_claims_a_goal_before_actions_are_chosen():
    player = seat(None, "Old Earth", chips=4, prestige=1)
    state = with_goal("Galactic Standard of Living", player, round=3)
    assert (state.decision().kind, holders(state)) == ("action", [0])


@pytest.mark.parametrize(("worlds", "met"), [(4, True), (3, False)])
def test_galactic_riches_after_produce(worlds, met):
    assert holders(with_goal("Galactic Riches", seat("produce", *PRODUCERS[:worlds]))) == [0] * met


def test_galactic_riches_counts_goods_only_at_the_end_of_a_phase():
    player = seat(
        "settle",
        *WINDFALLS[:3],
        "Lifeforms, Inc",
        "Improved Logistics",
        goods=WINDFALLS[:3],
        hand=[OORT, "Mining World"],
        draws=spare(1),
    )
    state = play(with_goal("Galactic Riches", player), f"place:{OORT}", "buy")
    assert len(state.players[0].goods) == 4
    finish(state, "use:Improved Logistics", "spend:Pre-Sentient Race")
    assert holders(state) == []


@pytest.mark.parametrize(
    ("card", "hand", "met"),
    [("Old Earth", 11, True), ("Old Earth", 10, False), ("Black Hole Miners", 12, False)],
)
def test_budget_surplus(card, hand, met):
    state = with_goal("Budget Surplus", seat(None, card, hand=hand), phase="round_end")
    assert holders(finish(state)) == [0] * met


def test_other_discards_are_no_budget_surplus():
    assert holders(finish(with_goal("Budget Surplus", seat("explore_+5", "Rebel Pact")))) == []


@pytest.mark.parametrize(
    ("card", "met"), [("Trade League", True), ("Pan-Galactic Research", False)]
)
def test_placing_a_card_for_galactic_status(card, met):
    state = with_goal("Galactic Status", seat("develop", "Old Earth", hand=[card, *spare(5)]))
    assert holders(finish(state, f"place:{card}")) == [0] * met


def test_all_who_first_meet_a_goal_in_one_phase_score_it():
    state = with_goal(
        "Galactic Standard of Living",
        seat("consume_2x", "Galactic Salon", chips=4),
        seat(None, "Galactic Salon", chips=4),
        seat(None, "Old Earth", chips=4),
    )
    assert goal_points(state) == [3, 3, 0]


def test_a_first_goal_is_claimed_once_and_never_lost():
    holder = seat(None, "Old Earth", goals=["Galactic Riches"])
    state = with_goal("Galactic Riches", holder, seat("produce", *PRODUCERS))
    assert goal_points(state) == [3, 0]


MILITARY = {
    1: ["Expedition Force", "Rebel Troops", "Space Mercenaries"],
    2: ["Space Marines", "Space Marines", "Mercenary Fleet"],
}
FIVES = [
    ["New Sparta", "Drop Ships"],
    ["Lost Alien Warship", "Drop Ships"],
    ["Lost Alien Battle Fleet", "Imperium Troops", "Outlaw World"],
]


def arms_race(before, adding, holder=None, scenario=None):
    """Three empires, with Military of 5 to 7, each develop +1 or +2 Military or nothing."""
    sixth = ["Star Nomad Raiders", "Blaster Runners", "Former Penal Colony"]
    seventh = ["Epsilon Eridani", "Separatist Colony", "Rebel Outpost"]
    players, picks = [], []
    for number in range(3):
        tableau = [*FIVES[number], *[sixth[number], seventh[number]][: before[number] - 5]]
        hand = []
        if adding[number]:
            card = MILITARY[adding[number]][number]
            hand = [card, *spare(6)[2 * number : 2 * number + 2]]
            picks.append(f"place:{card}")
        held = ["Greatest Military"] * (holder == number)
        players.append(seat("develop", *tableau, hand=hand, goals=held))
    return finish(with_goal("Greatest Military", *players, scenario=scenario), *picks)


@pytest.mark.parametrize(
    ("before", "adding", "holder", "points"),
    [
        pytest.param((5, 5, 5), (1, 0, 0), None, [5, 0, 0], id="Alan reaches 6 and claims it"),
        pytest.param((6, 5, 5), (0, 1, 0), 0, [5, 3, 0], id="Betty only equals him"),
        pytest.param((6, 6, 5), (0, 0, 2), 0, [0, 0, 5], id="Carol reaches 7 and takes it"),
        pytest.param((5, 5, 5), (1, 1, 0), None, [3, 3, 0], id="two reach 6 together"),
        pytest.param((6, 6, 5), (0, 0, 2), None, [0, 0, 5], id="Carol claims it from the center"),
        pytest.param((6, 6, 7), (2, 2, 0), 2, [3, 3, 0], id="two pass her together"),
        pytest.param((5, 5, 5), (1, 2, 0), None, [0, 5, 0], id="the greater amount claims it"),
        pytest.param((5, 6, 5), (2, 1, 0), 1, [3, 5, 0], id="the holder draws level in time"),
    ],
)
def test_the_greatest_military_examples(before, adding, holder, points):
    state = arms_race(before, adding, holder)
    assert goal_points(state) == points
    assert holders(state) == [number for number in range(3) if points[number] == 5]


def test_a_holder_who_falls_below_the_condition_returns_the_tile():
    alan = seat(
        "develop",
        "Drop Ships",
        "Lost Alien Battle Fleet",
        hand=["Contact Specialist"],
        goals=["Greatest Military"],
    )
    state = finish(with_goal("Greatest Military", alan), "place:Contact Specialist")
    assert goal_points(state) == [0, 0]


@pytest.mark.parametrize(
    ("own", "holder", "points"),
    [(5, 0, [5, 3]), (4, 0, [0, 5]), (4, None, [0, 5])],
    ids=["a tied holder keeps it", "it is transferred", "a broken tie gives it at once"],
)
def test_a_development_discarded_in_settle_moves_greatest_infrastructure(own, holder, points):
    goal = "Greatest Infrastructure"
    tableau = [*DEVELOPMENTS, "Public Works"][:own]
    player = seat("settle", *tableau, hand=["New Earth"], goals=[goal] * (holder == 0))
    state = finish(with_goal(goal, player, seat(None, *DEVELOPMENTS)), "place:New Earth")
    assert goal_points(state) == points


def test_spending_prestige_on_an_action_can_lose_galactic_prestige():
    player = seat(None, "Old Earth", prestige=3, goals=["Galactic Prestige"])
    state = play(with_goal("Galactic Prestige", player), "prestige_action:settle", "action:settle")
    assert holders(state) == []


def test_a_takeover_moves_a_most_goal():
    goal = "Propaganda Edge"
    state = with_goal(
        goal,
        seat("settle", "Imperium Seat", "Rebel Outpost", "Rebel Base"),
        seat(None, "Rebel Fuel Cache", "Rebel Miners", "Rebel Colony", goals=[goal]),
        scenario={"takeovers": True},
    )
    assert holders(finish(declare(state, "Imperium Seat", "Rebel Fuel Cache"))) == [0]


def test_goal_points_are_not_chips():
    player = seat(None, "Galactic Renaissance", chips=5, goals=["Galactic Standard of Living"])
    state = with_goal("Galactic Standard of Living", player)
    assert state.scores[0] == 5 + 1 + 3
    assert state.chip_pool == 29 - 5


def test_house_goal_points():
    scenario = {"house": {"first_goal_vp": 7, "most_goal_vp": 9, "tied_goal_vp": 1}}
    assert goal_points(arms_race((6, 5, 5), (0, 1, 0), 0, scenario)) == [9, 1, 0]
    state = with_goal("Galactic Riches", seat("produce", *PRODUCERS), scenario=scenario)
    assert goal_points(state) == [7, 0]


@pytest.mark.parametrize(
    ("edition", "number", "size"),
    [(1, 1, 10), (1, 2, 15), (1, 3, 20), (2, 1, 14), (2, 2, 17), (2, 3, 20)],
)
def test_four_first_and_two_most_goals_are_drawn_from_the_pool(edition, number, size):
    pool = {goal for goal, sets in (FIRST | MOST).items() if sets[edition - 1] <= number}
    seen = set()
    for deal in range(25):
        goals = set(new_game(set=SETS[number], edition=edition, goals=True, deal=deal).goals)
        assert (len(goals & set(FIRST)), len(goals & set(MOST))) == (4, 2)
        seen |= goals
    assert seen == pool
    assert len(pool) == size


def test_goals_are_off_unless_asked_for_and_can_be_fixed():
    assert new_game(set="brink_of_war").goals == ()
    for fixed in (["Budget Surplus"], list(MOST), [*FIRST, *MOST]):
        assert sorted(new_game(set="brink_of_war", goals=fixed).goals) == sorted(fixed)


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize("name", ["base", "rebel_vs_imperium"])
def test_a_fixed_goal_may_be_of_any_set(name, edition):
    state = new_game(set=name, edition=edition, goals=["Military Influence"])
    assert state.goals == ("Military Influence",)
