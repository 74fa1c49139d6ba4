"""`situations`, `loss` and `run.state`."""

import html

import pytest

import simkit
from tests.lab.annotate.support import annotated, from_position
from tests.rftg.powers.designs import PLAIN, ballast, development, world
from tests.runs.support import play, python


@pytest.mark.parametrize("scenario", ["takeovers", "solitaire", "frontiers"])
def test_a_row_is_the_position_that_state_gives(scenario, tmp_path):
    run = annotated(play(tmp_path, scenario, games=2, bots="heuristic"))
    rows = run.situations.filter(game_id=1).collect().to_dicts()
    for row in rows[:: len(rows) // 4]:
        state = run.state(1, row["step"])
        decision, empire = state.decision(), state.players[row["seat"]]
        assert (decision.seat, decision.round) == (row["seat"], row["round"])
        assert list(map(str, decision.options)) == row["options"]
        assert sorted(state.observation().hand) == sorted(row["hand"])
        assert sorted(empire.tableau) == sorted(row["tableau"])
        assert set(empire.goods) == set(row["goods"])
        assert state.scores[row["seat"]] == row["score"]
    assert all(0 <= row["loss"] <= 1 and 0 <= row["win_chance"] <= 1 for row in rows)
    end = run.state(1, len(rows))
    assert end.decision() is None
    assert list(end.scores) == run.players.filter(game_id=1).collect()["score"].to_list()
    assert row["tableau"][0] in html.unescape(state._repr_html_())


@pytest.mark.parametrize("step", [-1, 10**6, 1.5, "3"])
def test_a_step_that_is_not_there(step, tmp_path):
    with pytest.raises(simkit.InputError, match="step: should be a whole number from 0 to"):
        play(tmp_path, games=1).state(0, step)


@pytest.mark.parametrize(("pick", "least", "most"), [("pass", 0.7, 1), ("place", 0, 0)])
def test_throwing_away_the_game_costs_most_of_a_win(pick, least, most, tmp_path):
    """Placing the card wins by 3 points in the last round, and passing loses by 3."""
    cards = {"Prize": development(cost=1, vp=6), "Estate": world(vp=3)}
    players = [
        {"tableau": ["World 0"], "hand": ["Prize", *ballast(2)], "actions": ["develop"]},
        {"tableau": ["Estate"], "actions": ["develop"]},
    ]
    scenario = {"cards": PLAIN | cards, "house": {"tableau_end": 2}}
    run = annotated(from_position(tmp_path, players, [pick], scenario, phase="develop"))
    assert least <= run.sql("SELECT loss FROM situations WHERE kind = 'develop'").item() <= most


def test_a_verdict_owes_nothing_to_what_the_seat_cannot_see(tmp_path):
    verdicts = []
    for hidden in (["Galactic Federation", "Gem World"], ["Rebel Base", "Drop Ships"]):
        players = [
            {"tableau": ["Old Earth"], "hand": ["Public Works", "Comet Zone", "Spice World"]},
            {"tableau": ["New Sparta"], "hand": hidden},
        ]
        (folder := tmp_path / hidden[0]).mkdir()
        run = from_position(folder, players, ["action:consume_2x"], games=4)
        verdicts.append(
            annotated(run).sql("SELECT win_chance, loss FROM situations WHERE step = 0")
        )
    assert verdicts[0].equals(verdicts[1])
    assert len(verdicts[0]) == 4


@pytest.mark.mostly_python
def test_the_uncompiled_annotator_agrees(tmp_path, monkeypatch):
    play(tmp_path / "a", {"players": 2, "set": "brink_of_war"}, games=1, bots="heuristic")
    play(tmp_path / "b", "frontiers", games=1, bots="heuristic")
    code = """
        import simkit
        run = simkit.annotate(".", events_only=True, afresh=True, jobs=1, quiet=True)
        print(run.events.collect().write_csv())
    """
    fast = python(code, tmp_path)
    monkeypatch.setenv("SIMKIT_ENGINE", "python")
    assert python(code, tmp_path) == fast
    assert fast.count("\n") > 500
