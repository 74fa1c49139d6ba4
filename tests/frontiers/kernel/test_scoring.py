import pytest

from tests.frontiers.table import (
    development,
    farm,
    fort,
    position,
    seat,
    world,
)


def test_a_score_is_chips_printed_points_and_bonuses_with_the_home():
    tiles = {"A": world(vp=3), "B": world(vp=9), "D": development(9, vp=1, bonus="2 VP per colony")}
    state = position(
        seat("Old Earth", "A", developments=["D"], explored=["B"], chips=7), tiles=tiles
    )
    assert state.scores[0] == 7 + (2 + 3 + 1) + 4


def test_the_bonus_example_scores_each_colony_once_and_not_its_own_tile():
    genes = {"kind": "Genes", "goods": "windfall"}
    tiles = {"A": world(**genes), "B": fort(1, **genes), "C": fort(1), "D": world()}
    state = position(seat(*tiles, developments=["Pan-Galactic League"]), tiles=tiles)
    assert state.scores[0] == 2 + 2 + 1


def test_a_bonus_can_score_for_its_own_tile():
    tiles = {
        "D": development(9, bonus="2 VP per large development; 1 VP per development"),
        "E": development(),
    }
    assert position(seat(developments=["D", "E"]), tiles=tiles).scores[0] == 3


def test_the_world_of_any_kind_takes_one_kind_for_all_scoring():
    tiles = {"Any": farm("any"), "Alien Oort Cloud Factory": {"copies": 0}}
    tiles |= {
        "D": development(bonus="3 VP per Rare colony"),
        "E": development(bonus="2 VP per Genes colony"),
    }
    assert position(seat("Any", developments=["D", "E"]), tiles=tiles).scores[0] == 3


@pytest.mark.parametrize(
    ("first", "winners"),
    [
        (seat("A", credits=2, goods=["A"]), (0,)),
        (seat("A", credits=1, goods=["A"]), (0, 1)),
        (seat("A", credits=1, stockpile={"credits": 5, "goods": ["Rare"]}), (1,)),
        (seat("A", chips=1), (0,)),
    ],
)
def test_ties_go_to_credits_and_goods_that_are_not_stockpiled(first, winners):
    assert position(first, seat(credits=2), tiles={"A": farm("Rare")}).winners == winners
