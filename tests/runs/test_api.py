import re

import pytest

import simkit
from simkit.rftg.settings import House, SeatSettings, Settings
from simkit.runs.scenario import bundled_scenarios, load_scenario
from tests.paths import ROOT
from tests.runs.support import play, python

MANUAL = ROOT / "docs" / "scenarios.md"


def test_importing_simkit_loads_no_library(tmp_path):
    script = """
        import sys, simkit, simkit.cli
        simkit.cli.main(["--help"], standalone_mode=False)
        simkit.cli.main(["run", "--help"], standalone_mode=False)
        print({"numpy", "pyarrow", "polars", "duckdb", "pydantic", "joblib"} & set(sys.modules))
    """
    assert python(script, tmp_path).endswith("\nset()\n")


def test_every_public_name_exists_and_stays_what_it_is(tmp_path):
    before = {name: getattr(simkit, name) for name in simkit.__all__}
    run = play(tmp_path)
    assert {name: getattr(simkit, name) for name in dir(simkit)} == before
    assert isinstance(run, simkit.Run)
    assert repr(simkit.open(tmp_path)) == repr(run)
    assert "8 games" in repr(run)


def test_listings():
    assert [row["name"] for row in simkit.listing("scenarios")] == list(bundled_scenarios())
    assert {"random", "heuristic"} <= {row["name"] for row in simkit.listing("bots")}
    assert sum(row["copies"] for row in simkit.listing("cards")) == 120
    assert sum(row["copies"] for row in simkit.listing("cards", "first_edition")) == 114
    assert len(simkit.listing("goals")) == 20
    assert len(simkit.listing("goals", "gathering_storm")) == 14
    with pytest.raises(simkit.InputError, match="the nearest is 'powers'"):
        simkit.listing("power")


def test_the_manual_has_every_key_and_every_bundled_scenario():
    text = MANUAL.read_text(encoding="utf-8")
    keys = [*Settings.model_fields, *House.model_fields, *SeatSettings.model_fields]
    for name in [*keys, "game", "description", "bots", *bundled_scenarios()]:
        assert f"| `{name}` |" in text


def test_the_manuals_scenarios_load(tmp_path):
    examples = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    for example in examples:
        (tmp_path / "s.toml").write_text(example, encoding="utf-8")
        assert load_scenario(tmp_path / "s.toml").game.new_state().decision()
