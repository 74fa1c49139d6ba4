import codecs

import polars as pl
import pytest

import simkit
from simkit.core.compiling.native import field_hints
from simkit.core.kernel.batch import Level
from simkit_bots.rftg.heuristic.weights import Weights
from simkit_bots.styles import BUNDLED, load_style
from tests.bots.support import picks, tables
from tests.runs.support import play


def placed(bot, games=150):
    return tables(bot, games, level=Level.CARDS)["cards"].filter("in_tableau")


def test_the_shipped_weights_are_the_kernels():
    assert set(load_style("balanced", "").weights) == set(field_hints(Weights))


def test_each_style_leads_in_its_own_kind_of_play():
    types = {row["name"]: row["type"] for row in simkit.listing("cards")}
    military, developments, chips = {}, {}, {}
    for style in BUNDLED:
        played = tables(f"heuristic:style={style}", 200, level=Level.CARDS)
        kinds = played["cards"].filter("in_tableau")["card"].cast(pl.String).replace_strict(types)
        military[style] = (kinds == "military world").mean()
        developments[style] = (kinds == "development").mean()
        chips[style] = played["players"]["chip_vp"].mean()
    leaders = [max(shares, key=shares.get) for shares in (military, chips, developments)]
    assert leaders == ["military", "consume", "develop"]


@pytest.mark.parametrize("key", ["gem world", "Novelty production worlds"])
def test_a_priority_moves_a_card_both_ways(key, tmp_path):
    counts = []
    for points in (-20, 0, 20):
        (tmp_path / "s.toml").write_text(f'[priorities]\n"{key}" = {points}')
        counts.append(
            placed(f"heuristic:style={tmp_path / 's.toml'}").filter(card="Gem World").height
        )
    assert counts[0] == 0 < counts[1] < counts[2]


def test_a_file_as_notepad_saves_it_plays_as_the_style_it_is_based_on(tmp_path):
    text = 'based_on = "Military"\r\n\r\n[weights]\r\nMilitary = 95.0\r\n'
    text += '[priorities]\r\n"Psi-Crystal World" = 3\r\n'
    (tmp_path / "s.toml").write_bytes(codecs.BOM_UTF8 + text.encode())
    assert picks(f"heuristic:style={tmp_path / 's.toml'}", 5) == picks(
        "heuristic:style=military", 5
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no keys"),
        ('based_on = "militry"', "based_on: unknown style 'militry'; the nearest is 'military'"),
        ("[weight]\nsee = 1", "unknown key 'weight'; the nearest is 'weights'"),
        ("[weights]\nmilitry = 1\nsee = -1", "'military'\n.*weights.see: only a bias"),
        ("[weights]\nsee = 1.5", "weights.see: should be a whole number"),
        ("[weights]\nsee = 1001", "weights.see: .*1000"),
        ("[weights]\nsee = nan", "weights.see"),
        ('[priorities]\n"Gem Wrld" = 1', "priorities: unknown .*the nearest is 'Gem World'"),
        ('[priorities]\nworld = "high"', "priorities.world: should be a valid number"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(text, message, tmp_path):
    (tmp_path / "s.toml").write_text(text)
    with pytest.raises(simkit.InputError, match=f"(?s)s.toml: .*{message}"):
        play(tmp_path / "out", bots=f"heuristic:style={tmp_path / 's.toml'}")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("value", [0, 1000])
def test_extreme_weights_play_whole_games(value, tmp_path):
    lines = "".join(f"{name} = {value}\n" for name in field_hints(Weights))
    (tmp_path / "s.toml").write_text(f"[weights]\n{lines}[priorities]\ncard = 20")
    settings = {"set": "brink_of_war", "goals": True, "takeovers": True, "round_limit": 30}
    assert len(picks(f"heuristic:style={tmp_path / 's.toml'}", 20, settings)) == 20


def test_a_style_is_found_beside_its_scenario_and_an_edit_to_it_is_noticed(tmp_path):
    (tmp_path / "game.toml").write_text('bots = "heuristic:style=mine.toml"')
    (tmp_path / "mine.toml").write_text('based_on = "develop"')
    play(tmp_path / "out", tmp_path / "game.toml", bots=None)
    (tmp_path / "mine.toml").write_text('based_on = "consume"')
    with pytest.raises(simkit.InputError, match="has changed"):
        play(tmp_path / "out", tmp_path / "game.toml", bots=None, games=9)
