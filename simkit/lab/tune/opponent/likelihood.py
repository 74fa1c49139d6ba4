"""How likely a history's results are, for players who differ a little from the model's.

A game's chance is that of its win or loss, times that of its margin given which it was, times that
of the opponent's score given the margin. The last tells luck from skill: the opponent scores much
the same against anyone, so a loss to its best game says little against the player.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import log_ndtr, ndtr, ndtri

from simkit.analysis.stats.wilson import Floats
from simkit.lab.tune.opponent.records import Record

FLUKE = 3.5
"""In standard deviations: a score further than this from the person's usual counts as this far."""
USUAL_SWING_GAMES = 25
"""The weight, in games, of the belief that a player's margins vary as the model's do."""
_SURE = 1e-9


class Moments(NamedTuple):
    """What is expected of a game, by player and record. They can be averaged over worlds."""

    rates: Floats
    margins: Floats
    scores: Floats
    """The opponent's."""
    margin_squares: Floats
    score_squares: Floats
    products: Floats


class Effects(NamedTuple):
    """By record, the VP that each of a player's habits adds to the parts of a `Surface`."""

    means: Floats
    edges: Floats
    scores: Floats


def _within_reason(leads: Floats, scored: Floats) -> Floats:
    usual = np.median(leads[:, scored > 0], axis=1, keepdims=True) if scored.any() else 0
    return leads.clip(usual - FLUKE, usual + FLUKE)


def _swings(leads: Floats, scored: Floats) -> Floats:
    """For each player, the person's standard deviation over theirs."""
    known = _within_reason(leads, scored)[:, scored > 0]
    games = max(0, known.shape[1] - 1)
    squares = known.var(axis=1, ddof=1) * games if games else np.zeros(len(leads))
    return np.sqrt((squares + USUAL_SWING_GAMES) / (games + USUAL_SWING_GAMES))


class Likelihood:
    """Of some records, for each of some players. `habits` always has a row for each player."""

    def __init__(self, records: Sequence[Record], expected: Moments, effects: Effects) -> None:
        self._wins = np.array([record.wins for record in records], float)
        self._games = np.array([record.games for record in records])
        self._scored = np.array([record.scores is not None for record in records], float)
        own, theirs = np.array([record.scores or (0, 0) for record in records]).T
        spreads = np.sqrt(expected.margin_squares - expected.margins**2)
        score_spreads = np.sqrt(expected.score_squares - expected.scores**2)
        covariances = expected.products - expected.margins * expected.scores
        self._correlations = covariances / (spreads * score_spreads)
        leads = own - theirs - expected.margins
        self.swings = _swings(leads / spreads, self._scored)
        """For each player, what the spread of their margins is multiplied by."""
        spreads = spreads * self.swings[:, None]
        self._log_spreads = np.log(spreads * score_spreads)
        self._odds = ndtri(expected.rates.clip(_SURE, 1 - _SURE)) / self.swings[:, None]
        self._leads = _within_reason(leads / spreads, self._scored)
        self._score_leads = _within_reason((theirs - expected.scores) / score_spreads, self._scored)
        self._of_odds = (effects.means + effects.edges) / spreads[..., None]
        self._of_leads = effects.means / spreads[..., None]
        self._of_scores = effects.scores / score_spreads[..., None]

    def _moved(self, habits: Floats) -> tuple[Floats, Floats, Floats]:
        """In standard deviations: the odds of a win, and the margin's and the score's luck."""
        odds, leads, scores = (
            np.einsum("prh,ph->pr", effects, habits)
            for effects in (self._of_odds, self._of_leads, self._of_scores)
        )
        return self._odds + odds, self._leads - leads, self._score_leads - scores

    def at(self, habits: Floats) -> tuple[Floats, Floats, Floats]:
        """For each player: the log-likelihood, its gradient, and its Fisher information."""
        odds, leads, score_leads = self._moved(habits)
        wins, losses, scored = self._wins, self._games - self._wins, self._scored
        won, lost = log_ndtr(odds), log_ndtr(-odds)
        up, down = (np.exp(-(odds**2) / 2 - log) / np.sqrt(2 * np.pi) for log in (won, lost))
        pull = wins * up - losses * down
        bend = wins * up * (up + odds) + losses * down * (down - odds)
        # For one game, `pull` is also the lead that its win or loss would suggest.
        told, correlations = up * down, self._correlations
        terms = [
            (leads - pull, 1 - told, self._of_leads - told[..., None] * self._of_odds),
            (
                score_leads - correlations * leads,
                1 - correlations**2,
                self._of_scores - correlations[..., None] * self._of_leads,
            ),
        ]
        logs = wins * won + losses * lost - scored * self._log_spreads
        pulls = [(pull, bend, self._of_odds)]
        for residuals, variances, effects in terms:
            logs -= scored * (residuals**2 / variances + np.log(variances)) / 2
            pulls.append((scored * residuals / variances, scored / variances, effects))
        gradients = sum(np.einsum("pr,prh->ph", slopes, effects) for slopes, _, effects in pulls)
        information = sum((bends[..., None] * e).swapaxes(1, 2) @ e for _, bends, e in pulls)
        logs = logs.sum(axis=1) - USUAL_SWING_GAMES * np.log(self.swings) ** 2
        return logs, np.asarray(gradients), np.asarray(information)

    def surprises(self, habits: Floats) -> Floats:
        """By player and record, how much better it went than expected, in standard deviations."""
        odds, leads, _ = self._moved(habits)
        games, rates = self._games, ndtr(odds).clip(0.01, 0.99)
        luck = (self._wins - games * rates) / np.sqrt(np.maximum(1, games) * rates * (1 - rates))
        return np.where(self._scored, leads, luck)
