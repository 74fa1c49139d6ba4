import subprocess

import pytest

import simkit
from simkit.core.errors import InputError
from simkit_bots.human import HumanBot
from simkit_bots.human.reading import read_picks
from tests.rftg.table import play, position
from tests.runs.support import command

pytestmark = pytest.mark.mostly_python


def session(tmp_path, typed, bots="human,heuristic"):
    (tmp_path / "s.toml").write_text("players = 2\nround_limit = 2")
    arguments = command("run", "s.toml", "--bots", bots, "--games", 2, "--jobs", 2, "--out", "out")
    return subprocess.run(arguments, input=typed, cwd=tmp_path, capture_output=True, text=True)


def test_a_person_plays_whole_games_which_are_kept(tmp_path):
    done = session(tmp_path, "99\n?gem wrld\n?\n" + "1\n" * 200)
    assert done.returncode == 0, done.stderr
    for words in (
        "Your hand:",
        "No option is '99'",
        "Choose an action",
        "Gem World (Novelty",
        "Your tableau:",
        "Won by",
    ):
        assert words in done.stdout
    own = """SELECT DISTINCT chosen = options[1] FROM decisions JOIN players USING (game_id, seat)
        WHERE bot = 'human'"""
    assert simkit.open(tmp_path / "out").sql(own).to_series().to_list() == [True]


def test_a_person_sees_no_other_hand(tmp_path):
    shown = session(tmp_path, "q\n").stdout
    hands = simkit.rftg.new_game(players=2, round_limit=2).hands
    assert all(card in shown for card in hands[0])
    assert not any(card in shown for card in set(hands[1]) - set(hands[0]))


def test_the_end_of_input_stops_the_run_as_ctrl_c_does(tmp_path):
    done = session(tmp_path, "1\n", "human:bar=settle,random")
    assert done.returncode == 130
    assert "Stopped" in done.stderr
    assert "Traceback" not in done.stderr


def screen_of(state, monkeypatch, capsys, *typed):
    answers = iter([*typed, "1"])
    monkeypatch.setenv("COLUMNS", "121")
    monkeypatch.setattr("builtins.input", lambda prompt: next(answers))
    HumanBot().choose(state.observation(), state.decision())
    return capsys.readouterr().out


def test_an_explored_copy_of_a_card_in_hand_is_on_offer(monkeypatch, capsys):
    own = {"actions": ["explore_+1+1"], "hand": ["Public Works"]}
    state = position(own | {"draws": ["Public Works", "Gem World", "Tourist World"]})
    hand, _, offer = screen_of(state, monkeypatch, capsys).partition("On offer:")
    assert "Public Works (development" in hand and "Choose 2 cards to keep" in hand
    assert "Public Works (development" in offer


@pytest.mark.parametrize(
    ("typed", "shown", "absent"),
    [
        ("?gal", "Galactic Federation (development", "Galactic Resort"),
        ("?galactic resort", "Galactic Resort (", "Nothing has"),
        ("?alien", "That could be any of: ", "Nothing has"),
        ("?tourits", "Nothing has that name. The nearest is:\n  Tourist World (", "could be"),
    ],
)
def test_a_card_to_read_is_first_sought_in_view(typed, shown, absent, monkeypatch, capsys):
    hand = ["Galactic Federation", "Public Works", *HAND]
    state = position({"actions": ["develop"], "hand": hand})
    answer = screen_of(state, monkeypatch, capsys, typed).rpartition("pass\n")[2]
    assert shown in answer and absent not in answer


HAND = ["Gem World", "Rebel Miners", "New Survivalists", "Replicant Robots", "Tourist World"]


@pytest.mark.parametrize(
    ("action", "tableau", "prices"),
    [
        ("develop", ["Investment Credits"], {"Replicant Robots": "pay 2"}),
        ("settle", ["Space Marines"], {"Tourist World": "pay 4", "Rebel Miners": "conquer"}),
        ("settle", ["Replicant Robots"], {"Tourist World": "pay 2", "Gem World": "free"}),
        ("settle", ["Colony Ship"], {"Gem World": "pay 2, or less by a power"}),
        (
            "settle",
            ["Contact Specialist", "Space Marines"],
            {
                "Rebel Miners": "by Contact Specialist: pay 1",
                "New Survivalists": "conquer; or by Contact Specialist: free",
            },
        ),
    ],
)
def test_a_placement_shows_its_net_price(action, tableau, prices, monkeypatch, capsys):
    state = position({"actions": [action], "tableau": tableau, "hand": HAND})
    shown = screen_of(state, monkeypatch, capsys)
    assert [card for card, price in prices.items() if f"{card} [{price}]" not in shown] == []


def paying():
    """Three of the cards, of which two are alike."""
    hand = ["Replicant Robots", "Gem World", *["Public Works"] * 2, "Retrofit & Salvage, Inc"]
    scenario = {"set": "brink_of_war"}
    state = position({"actions": ["develop"], "hand": [*hand, "Rebel Miners"]}, scenario=scenario)
    return play(state, "place:Replicant Robots")


def choosing():
    return position({"prestige": 1}, scenario={"set": "brink_of_war", "advanced": True})


def consuming():
    worlds = ["Gem World", "Rebel Miners", "New Earth"]
    own = {"actions": ["consume_2x"], "tableau": ["Tourist World", *worlds], "goods": worlds}
    return play(position(own), "use:Tourist World")


@pytest.mark.parametrize(
    ("state", "typed", "picks"),
    [
        (paying, "1 3 4", ["Gem World", "Retrofit & Salvage, Inc", "Rebel Miners"]),
        (paying, "2,2, 1", ["Public Works", "Public Works", "Gem World"]),
        (paying, "4", ["Rebel Miners"]),
        (paying, "pay:gem world", ["Gem World"]),
        (paying, "Retrofit & Salvage, Inc, MINERS and gem", ["Retrofit", "Rebel M", "Gem"]),
        (choosing, "develop develop", ["action:develop", "action:develop_2"]),
        (choosing, "explore +5 trade", ["action:explore_+5", "action:consume_trade"]),
        (choosing, "prestige settle, settle", ["prestige_action:settle", "action:settle_2"]),
        (choosing, "+1+1 7", ["action:explore_+1+1", "action:produce"]),
        (consuming, "3 1", ["spend:New Earth", "spend:Gem World"]),
    ],
)
def test_a_line_gives_several_picks_by_number_or_name(state, typed, picks):
    state = state()
    found = read_picks(typed, state.observation(), state.decision())
    assert all(text in str(pick) for text, pick in zip(picks, found, strict=True))


@pytest.mark.parametrize(
    ("state", "typed", "problem"),
    [
        *((paying, text, "No option is") for text in ("0", "5", "-1", "1-3", "1.5", "\0")),
        (paying, "1 2 x", "No option is 'x'"),
        (paying, "9" * 5000, "No option is"),
        (paying, ", ,", "Type an option's number"),
        (paying, "1 1", "Gem World cannot be chosen so many times"),
        (paying, "1 2 3 4", "That is 4 options; choose 3"),
        (choosing, "explore", r"could be 1 \(Explore \+5\) or 2"),
        (choosing, "produce produce", "cannot be chosen so many times"),
        (choosing, "search prestige produce", "cannot go together"),
    ],
    ids=lambda value: f"{value!r:.20}" if isinstance(value, str) else "",
)
def test_a_bad_line_makes_no_pick(state, typed, problem):
    state = state()
    with pytest.raises(InputError, match=problem):
        read_picks(typed, state.observation(), state.decision())


def test_a_hint_does_not_depend_on_what_is_hidden(monkeypatch, capsys):
    def hint(rivals_hand):
        state = position({"hand": HAND}, {"hand": rivals_hand})
        return screen_of(state, monkeypatch, capsys, "hint").partition("The expert's choice:")[2]

    assert hint(["Public Works", "New Earth"]) == hint(["Space Marines", "Colony Ship"]) != ""
