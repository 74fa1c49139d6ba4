"""Cards that a designer wished for, as typed in `wishes.csv`. Each number is worked out by hand."""

import csv
from pathlib import Path

import pytest

import simkit
from simkit.rftg import new_game
from simkit.rftg.cards.card import POWER_COLUMNS
from tests.rftg.powers.designs import (
    ballast,
    chips,
    designed,
    development,
    finish,
    hands,
    placeable,
    world,
)
from tests.rftg.table import options, play

FILE = Path(__file__).with_name("wishes.csv")
TYPED = {row["name"]: row for row in csv.DictReader(FILE.read_text(encoding="utf-8").splitlines())}
LOADED = {
    row["name"]: {key: cell for key, cell in row.items() if cell and key in TYPED["Boom Town"]}
    for row in simkit.listing("cards", {"card_file": str(FILE)})
    if row["name"] in TYPED
}
WISHES = {name: {k: v for k, v in row.items() if k != "name"} for name, row in LOADED.items()}
WISHES |= {"Dome": world(keywords="Terraforming")}
WISHES |= {"Shrine": world(vp=3), "Hut": world(vp=2), "Monument": development(vp=3, cost=2)}


def wished(*players, **keys):
    return designed(WISHES, *players, **keys)


def seat(tableau, action=None, **keys):
    return {"tableau": tableau, "actions": [action] * bool(action), **keys}


def score(*players):
    return wished(*players).scores[0]


def test_the_file_loads_and_prints_back_as_typed():
    assert len(TYPED) == 23
    for name, row in TYPED.items():
        for column in (*POWER_COLUMNS, "type", "kind", "goods", "keywords", "start_world"):
            assert str(LOADED[name].get(column, "")) == row[column]
        assert all(LOADED[name].get(key, 0) == int(row[key]) for key in ("copies", "cost", "vp"))


def test_frontier_seat_opens_with_five_cards_after_the_usual_two_discards():
    seats = {"0": {"start_world": "Frontier Seat"}, "1": {"start_world": "Old Earth"}}
    state = new_game(players=2, card_file=str(FILE), seats=seats)
    assert hands(finish(state)) == [5, 4]
    assert state.discard_size == 4


def test_frontier_seat_consumes_and_gives_no_card_when_placed_later():
    state = wished(seat(["Frontier Seat", "Rare"], "consume_2x", goods=["Rare"]))
    assert (chips(state), hands(state)) == ([2, 0], [1, 0])
    state = wished(seat(["Rare"], hand=["Frontier Seat", "Ballast"]), {"actions": ["settle"]})
    assert hands(play(state, "place:Frontier Seat")) == [0, 0]


def test_pilgrim_moon_is_a_windfall_world_that_pilgrim_order_makes_cheaper():
    hand = ["Pilgrim Moon", "World 2"]
    assert placeable(wished(seat(["Rare"], "settle", hand=hand))) == set()
    state = wished(seat(["Pilgrim Order"], "settle", hand=hand))
    assert placeable(state) == {"Pilgrim Moon"}
    assert play(state, "place:Pilgrim Moon").players[0].goods == ("Pilgrim Moon",)


def test_pilgrim_order_scores_for_itself_and_each_other_mystic_card():
    assert score(seat(["Pilgrim Order", "Rare"]), seat(["Pilgrim Moon"])) == 1 + 1
    assert score(seat(["Pilgrim Order", "Pilgrim Moon"])) == 1 + 1 + 2


@pytest.mark.parametrize(
    ("worlds", "seen"),
    [([], 7), (["Alien"], 7), (["Alien Robot Sentry", "Deserted Alien Outpost"], 9)],
)
def test_relic_surveyors_count_worlds_with_the_keyword_and_not_themselves(worlds, seen):
    state = wished(seat(["Relic Surveyors", *worlds], "explore_+5"), supply=[])
    assert len(state.observation().explored) == seen


@pytest.mark.parametrize(("more", "paid"), [([], 3), (["Terraformed World"], 3), (["Dome"], 2)])
def test_reclamation_bureau_counts_itself(more, paid):
    player = seat(["Reclamation Bureau", *more], hand=["World 4", *ballast(5)])
    state = finish(wished(player, {"actions": ["settle"]}))
    assert hands(state)[0] == 5 - paid


@pytest.mark.parametrize(("labs", "cards"), [(0, 0), (1, 1), (2, 1), (3, 2)])
def test_standards_office_rounds_down(labs, cards):
    tableau = ["Standards Office", "World 1", *(f"Lab {cost}" for cost in range(labs))]
    assert hands(wished(seat(tableau, "produce"))) == [cards, 0]


@pytest.mark.parametrize(
    ("held", "forts"), [(2, set()), (3, {"Fort 1"}), (5, {"Fort 1"}), (6, {"Fort 1", "Fort 2"})]
)
def test_citizen_levy_counts_the_world_that_is_about_to_leave_the_hand(held, forts):
    state = wished(seat(["Citizen Levy"], "settle", hand=["Fort 1", "Fort 2", *ballast(held - 2)]))
    assert placeable(state) == forts
    assert set(finish(state).players[0].tableau[1:]) == forts & {"Fort 1"}


def test_patient_capital_counts_developments_costing_five_and_six():
    tableau = ["Patient Capital", "Lab 4", "Lab 5", "Lab 6", "World 6"]
    assert hands(wished(seat(tableau, "produce"))) == [2, 0]


@pytest.mark.parametrize(("cost", "paid"), [(3, 3), (4, 2), (6, 4)])
def test_heavy_lifters_begin_at_cost_four(cost, paid):
    player = seat(["Heavy Lifters"], hand=[f"World {cost}", *ballast(5)])
    assert hands(finish(wished(player, {"actions": ["settle"]})))[0] == 5 - paid


def test_honor_roll_scores_each_card_for_its_first_term():
    assert score(seat(["Honor Roll", "Hut", "Monument", "World 2"])) == 2 + 3
    assert score(seat(["Honor Roll", "Shrine", "Lab 1", "Fort 1"])) == 3 + 2 + 1 + 1
    both = WISHES | {"Shrine": world(vp=3, cost=1)}
    assert designed(both, seat(["Honor Roll", "Shrine"])).scores[0] == 3 + 2


def test_scout_network_draws_before_exploring_and_in_no_other_phase():
    state = wished(seat(["Scout Network"]), {"actions": ["explore_+5"]}, supply=[])
    assert (hands(state), len(state.observation().explored)) == ([1, 0], 2)
    assert hands(finish(state)) == [2, 1]
    assert hands(wished(seat(["Scout Network"], "develop"))) == [0, 0]


def test_boom_town_gives_three_cards_once():
    state = finish(wished(seat(["Rare"], "settle", hand=["Boom Town", *ballast(3)])))
    assert hands(state) == [3 + 1, 0]
    assert hands(finish(wished(seat(["Boom Town"], "settle", hand=["World 0"])))) == [1, 0]


def test_patron_of_science_draws_for_each_rival_and_not_for_its_owner():
    patron = seat(["Patron of Science"], "develop", hand=["Lab 1"])
    rivals = [{"hand": ["Lab 0"]}, {"hand": ["Lab 2", *ballast(2)]}, {}]
    assert hands(finish(wished(patron, *rivals))) == [2, 0, 0, 0]
    assert hands(finish(wished(seat(["Patron of Science"], "settle"), {"hand": ["World 0"]}))) == [
        0,
        0,
    ]


def test_specialist_guild_needs_its_owner_to_choose_produce():
    assert hands(wished(seat(["Specialist Guild"], "produce"))) == [1, 0]
    assert hands(
        wished(seat(["Specialist Guild"], "settle"), {"actions": ["produce"]}, phase="produce")
    ) == [0, 0]


@pytest.mark.parametrize(("forts", "military"), [(2, 0), (3, 2)])
def test_war_college_needs_three_military_worlds(forts, military):
    tableau = ["War College", "World 1", *["Fort 4", "Fort 5", "Fort 6"][:forts]]
    state = wished(seat(tableau, "settle", hand=["Fort 2", "Fort 3"]))
    assert state.players[0].military == military
    assert placeable(state) == ({"Fort 2"} if military else set())


def test_arms_bazaar_takes_one_good_of_any_kind_once():
    tableau, hand = ["Arms Bazaar", "Rare", "Genes"], ["Fort 2", "Fort 3"]
    assert placeable(wished(seat(tableau, "settle", hand=hand))) == set()
    state = wished(seat(tableau, "settle", hand=hand, goods=["Rare", "Genes"]))
    assert placeable(state) == {"Fort 2"}
    assert options(play(state, "place:Fort 2")) == ["spend:Rare", "spend:Genes"]
    empire = play(state, "spend:Genes").players[0]
    assert (empire.tableau[-1], empire.goods, empire.military) == ("Fort 2", ("Rare",), 0)


def test_bulk_contracts_spend_one_chip_which_goes_back_to_the_pool():
    hand = ["Lab 4", "Lab 5"]
    assert placeable(wished(seat(["Bulk Contracts"], "develop", hand=hand))) == set()
    state = wished(seat(["Bulk Contracts"], "develop", hand=hand, chips=2))
    assert placeable(state) == {"Lab 4"}  # 4 - 1 for the bonus - 2 leaves one card to pay.
    pool = state.chip_pool
    play(state, "place:Lab 4")
    assert (chips(state), hands(state), state.chip_pool) == ([1, 0], [0, 0], pool + 1)


@pytest.mark.parametrize(
    ("goods", "vp"),
    [(["Uplift Arena", "Rare"], 8), (["Uplift Arena", "Genes"], 0), (["Rare", "Novelty"], 0)],
)
def test_uplift_arena_takes_both_its_goods_or_none(goods, vp):
    tableau = ["Uplift Arena", "Rare", "Genes", "Novelty"]
    state = wished(seat(tableau, "consume_2x", goods=goods))
    assert (chips(state)[0], len(state.players[0].goods)) == (vp, 0 if vp else 2)


def test_costly_engine_has_three_drawbacks():
    state = wished(seat(["Costly Engine"], "explore_+5"), supply=[])
    assert len(state.observation().explored) == 6
    assert placeable(wished(seat(["Costly Engine"], "develop", hand=["Lab 1", "Lab 2"]))) == {
        "Lab 1"
    }
    state = wished(seat(["Costly Engine"], hand=11), {"hand": 11}, phase="round_end")
    assert hands(finish(state)) == [8, 10]


def test_pirate_haven_has_each_rival_choose_a_discard_if_they_have_a_card():
    rivals = [{"hand": ["Lab 1", "Lab 2"]}, {}, {"hand": ["Lab 3"]}]
    state = wished(seat(["Pirate Haven"], "consume_2x", hand=["Lab 4"]), *rivals)
    assert (state.decision().seat, options(state)) == (1, ["discard:Lab 1", "discard:Lab 2"])
    assert play(state, "discard:Lab 2").hands == (("Lab 4",), ("Lab 1",), (), ())


def test_open_archive_gives_its_owner_two_cards_and_each_rival_one():
    assert hands(wished(seat(["Open Archive"]), {"actions": ["produce"]}, {})) == [2, 1, 1]


@pytest.mark.parametrize(
    ("worlds", "held", "points"),
    [
        (["Novelty", "Rare", "Rare 2"], 1, 0),
        (["Novelty", "Rare", "Genes", "Rare 2", "Genes 2"], 2, 4 + 1),
        (["Novelty", "Rare", "Genes", "Rare 2", "Genes 2", "Wild"], 5, 8 + 2),
        (["Novelty", "Wild"], 0, 0),
    ],
)
def test_galactic_census_scores_whole_sets_and_pairs_of_cards_in_hand(worlds, held, points):
    assert score(seat(["Galactic Census", *worlds], hand=held)) == points


def test_counterintelligence_counts_every_rivals_rebel_worlds_and_not_its_owners():
    rivals = [
        seat(["Rebel Base", "Rebel Pact"]),
        seat(["Rebel Homeworld", "Rebel Outpost", "Rare"]),
    ]
    assert score(seat(["Counterintelligence", "Rebel Miners"]), *rivals) == 1 + 3
