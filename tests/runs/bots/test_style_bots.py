from simkit.runs.bots.styles import style_bots
from simkit.runs.scenario import load_scenario
from simkit_bots.expert.shape import random_weights
from simkit_bots.expert.weights import write_weights
from tests.bots.expert.first_version import write_first_version


def test_only_a_bot_that_knows_the_styles_is_offered_in_them(tmp_path):
    game, new = load_scenario("base").game, tmp_path / "new.npz"
    write_weights(random_weights("rftg", 0), "rftg", new)
    assert style_bots(game, f"expert:weights={new}") == {
        style: f"expert:weights={new}:style={style}" for style in ("military", "consume", "develop")
    }
    old = write_first_version(tmp_path / "old.npz", "rftg")
    assert style_bots(game, f"expert:weights={old}") == {}
    assert style_bots(game, "random") == {}
