"""An experiment holds the games of one version of each bot, and runs no code unasked."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import simkit
from simkit.cli import main
from tests.runs.support import contents, write_bot

SHORT = {"players": 2, "house": {"tableau_end": 4}}
SWEEP = {"scenario": SHORT, "vary": {"house.chip_pool": [10]}}
SOLO = {"set": "gathering_storm", "players": 1, "house": {"tableau_end": 4}}
EXPERIMENTS = {
    "compare": lambda bot, **more: simkit.compare(SHORT, SHORT, bots=bot, **more),
    "tune": lambda bot, **more: simkit.tune(SWEEP, bots=bot, **more),
    "tournament": lambda bot, **more: simkit.tournament(SHORT, bots=[bot, "random"], **more),
    "difficulty": lambda bot, **more: simkit.difficulty(SOLO, bots=bot, levels="easy", **more),
    "openings": lambda bot, **more: simkit.openings(
        SHORT, bots=bot, actions="settle,trade", **more
    ),
}
each_experiment = pytest.mark.parametrize("kind", EXPERIMENTS)


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch, no_figures):
    monkeypatch.chdir(tmp_path)


@each_experiment
def test_a_bot_that_picks_differently_never_gets_the_old_bots_games(kind, tmp_path, monkeypatch):
    body = "return decision.options[-int(os.environ['FROM_END'])]"
    bot = write_bot(tmp_path / "b.py", body, "import os")

    def carry_out(from_end, **more):
        monkeypatch.setenv("FROM_END", str(from_end))
        EXPERIMENTS[kind](bot, games=4, quiet=True, **more)
        return sorted(Path("runs").iterdir())

    (first,) = carry_out(0)
    assert carry_out(0) == [first]
    before = contents(first)
    assert carry_out(2) == [first, first.with_name(f"{first.name}-2")]
    with pytest.raises(simkit.InputError, match="now picks differently"):
        carry_out(2, out=first)
    assert contents(first) == before


@each_experiment
def test_edited_cards_are_told_before_any_game(kind, monkeypatch, capsys):
    def stop(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("simkit.runs.worker.ShardPlayer.tables", stop)
    for scenario in (SHORT, SOLO):
        monkeypatch.setitem(scenario, "cards", {"Gem World": {"vp": 4}})
    with pytest.raises(KeyboardInterrupt):
        EXPERIMENTS[kind]("heuristic", games=4)
    assert "Gem World: VP 1 -> 4." in capsys.readouterr().err


NAMED = 'bots = ["b\\u002epy:{member}", "random"]\n'
SCENARIO = "players = 2\nhouse.tableau_end = 4\n"
VARY = "vary.house.chip_pool = [10]\n"
INLINE = "[scenario]\n" + SCENARIO


@pytest.mark.parametrize(
    ("line", "study"),
    [
        ("run named.toml", ""),
        ("compare plain.toml named.toml", ""),
        ("tournament named.toml", ""),
        ("tune study.toml", VARY + 'scenario = "named.toml"'),
        ("tune study.toml", VARY + NAMED + INLINE),
        ("tune study.toml", VARY + 'bots = "random"\nsecond_' + NAMED + INLINE),
        ("tune study.toml", VARY + INLINE + NAMED),
    ],
)
def test_code_that_only_a_file_names_runs_only_when_allowed(line, study, tmp_path):
    bot = write_bot(tmp_path / "b.py", "return decision.options[0]", "open('ran', 'w').close()")
    member = bot.rpartition(":")[2]
    Path("plain.toml").write_text('bots = "random"\n' + SCENARIO)
    Path("named.toml").write_text(NAMED.format(member=member) + SCENARIO)
    Path("study.toml").write_text(study.format(member=member))
    words = [*line.split(), "--games", "2"]
    refused = CliRunner().invoke(main, words)
    assert refused.exit_code == 2 and "--allow-code" in refused.output
    assert not Path("ran").exists() and not Path("runs").exists()
    assert CliRunner().invoke(main, [*words, "--allow-code"]).exit_code == 0
    assert Path("ran").exists()


def test_a_bot_given_in_python_needs_no_consent_but_one_in_a_file_that_it_names_does(tmp_path):
    bot = write_bot(tmp_path / "b.py", "return decision.options[0]")
    Path("named.toml").write_text(f"bots = {json.dumps(bot)}\n" + SCENARIO)
    assert simkit.tune(SWEEP | {"bots": bot}, games=2, quiet=True).page.exists()
    with pytest.raises(simkit.InputError, match="allow_code=True"):
        simkit.tune(SWEEP | {"scenario": "named.toml"}, games=2, quiet=True)


def test_a_training_of_format_1_goes_on():
    simkit.train(SHORT, games=10, out="out", quiet=True)
    path = Path("out/training.json")
    stored = json.loads(path.read_text())
    path.write_text(
        json.dumps(stored | {"format": 1, "bots": dict.fromkeys(stored["bots"], "0.1.0")})
    )
    before = simkit.train(SHORT, games=10, out="out", quiet=True).curve["games"][-1]
    assert before >= 10
    with pytest.raises(simkit.InputError, match="holds another training"):
        simkit.train(SHORT, games=10, out="out", bots="expert,random", quiet=True)
