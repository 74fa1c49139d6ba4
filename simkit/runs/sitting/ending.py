"""What is said when a person's game is over."""

from collections import Counter

from simkit.core.errors import InputError
from simkit.core.game import StoredGame
from simkit.core.judging import Judge, expert_judge
from simkit.core.play.answers import answer_in_words, best_answer
from simkit.runs.sitting.hosted_game import HostedGame

MOST_SHOWN = 3
LEAST_LOSS = 0.02
"""Of winning chance. The judge cannot tell a smaller loss from none."""


def _name(hosted: HostedGame, seat: int) -> str:
    if seat >= len(hosted.bots):
        return f"The {hosted.game.automata[seat - len(hosted.bots)]}"
    return "You" if hosted.people == [seat] else f"Seat {seat} ({hosted.bots[seat]})"


def result_lines(hosted: HostedGame) -> list[str]:
    """Why it ended, what each score is made of, and who won."""
    state, lexicon = hosted.state, hosted.game.lexicon
    lines = [f"The game ends after round {state.round}: {state._ending_text(lexicon)}."]
    for seat, score in enumerate(state.scores):
        parts = Counter[str]()
        for key, points in state._points(seat).items():
            parts[f"printed on {lexicon.card.plural}" if key in state.cards else key] += points
        made_of = "; ".join(f"{key} {points}" for key, points in parts.items() if points)
        lines.append(f"  {_name(hosted, seat)}: {score} VP" + f" ({made_of})" * bool(made_of))
    winners = " and ".join(_name(hosted, seat) for seat in state.winners)
    tied = state.scores.count(max(state.scores)) > len(state.winners)
    return [*lines, f"Won by {winners[0].lower()}{winners[1:]}{', on the tie-break' * tied}."]


def _costliest(hosted: HostedGame, judge: Judge, seat: int, losses: list[float]) -> list[str]:
    """Only those answers in place of which a long search finds another."""
    own = [a for a in hosted.answers() if a.seat == seat and hosted.imposed.isdisjoint(a.steps)]
    costs = {answer.step: sum(losses[step] for step in answer.steps) for answer in own}
    lexicon, lines = hosted.game.lexicon, list[str]()
    for answer in sorted(own, key=lambda answer: -costs[answer.step]):
        if costs[answer.step] < LEAST_LOSS or len(lines) == MOST_SHOWN:
            break
        best = best_answer(judge, answer.state.observation())
        if Counter(best) != Counter(answer.options):
            when = f"Round {answer.decision.round}" if answer.decision.round else "Set-up"
            chosen, better = (answer_in_words(o, lexicon) for o in (answer.options, best))
            cost = f"about {min(1, costs[answer.step]):.0%}"
            lines.append(f"  {when}: {chosen} ({cost}). Better: {better}.")
    return lines


def review_lines(hosted: HostedGame) -> list[str]:
    """Each person's costliest decisions, judged from what they could know at the time."""
    try:
        judge = expert_judge()(hosted.game.variant, None)
    except InputError:  # The expert does not know this game.
        return []
    stored = StoredGame(hosted.game_id, hosted.deal, bytes(hosted.picks), [*hosted.state.scores])
    losses = hosted.game.annotate(hosted.manifest.seed, [stored], judge).table["loss"].to_pylist()
    lines = []
    for seat in hosted.people:
        whose = "your" if hosted.people == [seat] else f"seat {seat}'s"
        if found := _costliest(hosted, judge, seat, losses):
            title = "costliest decisions, with the chance of winning that each gave up"
            lines += ["", f"{whose.capitalize()} {title}:", *found]
        else:
            lines += ["", f"The expert finds that none of {whose} decisions cost much."]
    return lines
