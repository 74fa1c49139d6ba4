"""A smooth model of the player's margin, by world, set-up and the player's traits.

It is a Gaussian process, linear in the traits. A margin says more than a win does, and every game
says something of the set-ups near its own and of the other worlds, so few games go a long way.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import cho_factor, cho_solve, cholesky, solve_triangular
from scipy.spatial.distance import cdist
from scipy.special import ndtr

from simkit.analysis.stats.wilson import Floats
from simkit.lab.tune.opponent.playing import Outcomes
from simkit.lab.tune.opponent.set_ups import SetUp, SetUps

USUAL_SPREAD = 17.0
"""The standard deviation of one game's margin, in VP."""
USUAL_SCORE = 50.0
LEAST_SPREAD = 5.0
REACH = 25.0
"""Set-ups have little in common once a value has moved the margin by this many VP."""
LENGTHS = 0.4, 4.0
"""The least and the most that this takes, in `SetUps.coordinates`."""
QUIRK = 0.4
"""In VP: how far one set-up may lie off the smooth model."""
SHAPE_SHARE = 0.25
"""The spread and the edge vary by about this part of what the mean does."""
UNEXPLAINED = 1 - 2 / np.pi
"""About this part of a win's variance is left, once a straight line allows for its margin."""


class Prior(NamedTuple):
    """How much a trait may move the margin, as standard deviations in VP."""

    everywhere: float
    by_world: float
    by_set_up: float
    by_both: float


ANY_PLAYER = Prior(20, 4, 15, 4.5)
"""For the first trait, which is always 1."""


class Surface(NamedTuple):
    """A row for each of some set-ups, and a column for each trait or each player. All are in VP."""

    means: Floats
    spreads: Floats
    """The margin's mean and standard deviation."""
    edges: Floats
    """A player ends the game when ahead, and so wins as if the mean were this much higher."""
    scores: Floats
    score_spreads: Floats
    """The opponent's."""

    def at(self, traits: Floats) -> "Surface":
        """For some players, from a row of traits for each."""
        found = Surface(*(part @ traits.T for part in self))
        return found._replace(
            spreads=np.maximum(LEAST_SPREAD, found.spreads),
            score_spreads=np.maximum(LEAST_SPREAD, found.score_spreads),
        )


def win_rates(players: Surface, more: Floats | float = 0) -> Floats:
    """If their margins were so much higher."""
    rates: Floats = ndtr((players.means + players.edges + more) / players.spreads)
    return rates


def _density(odds: Floats) -> Floats:
    """That of the standard normal distribution."""
    heights: Floats = np.exp(-(odds**2) / 2) / np.sqrt(2 * np.pi)
    return heights


def _correlation(luck: Floats) -> float:
    """Of two rows. A few games leave it near 0."""
    sums = luck @ luck.T + 10 * USUAL_SPREAD**2 * np.eye(2)
    return float(sums[0, 1] / np.sqrt(sums[0, 0] * sums[1, 1]))


class MarginModel:
    """Fitted to some outcomes. `priors` has one for each trait."""

    def __init__(
        self, set_ups: SetUps, outcomes: Sequence[Outcomes], priors: Sequence[Prior] = (ANY_PLAYER,)
    ) -> None:
        self._set_ups, self._variances = set_ups, np.square(priors).T
        played = [each.set_up for each in outcomes]
        self._points, handicaps = set_ups.coordinates(played), set_ups.handicaps(played)
        self._worlds = np.array([each.world for each in outcomes])
        self._traits = np.array([each.traits for each in outcomes], float)
        games = np.array([len(each.margins) for each in outcomes])
        margins = np.array([each.margins.mean() for each in outcomes])
        self._lengths = self._fit_lengths(margins + handicaps, games)
        kernel = np.zeros((len(outcomes),) * 2)
        for world in dict.fromkeys(self._worlds):
            own = self._worlds == world
            kernel[own] = self._covariances(world, self._points[own], self._traits[own])

        self._factor = cholesky(kernel + np.diag(USUAL_SPREAD**2 / games), lower=True)
        noise = (np.pi / 2 - 1) * (USUAL_SPREAD / SHAPE_SHARE) ** 2 / games
        for_shape = cho_factor(kernel + np.diag(noise))

        def fit(
            values: Sequence[Floats], bases: Floats
        ) -> tuple[list[Floats], Floats, list[Floats]]:
            """The weights for the mean and the spread; that spread; and each game's luck."""
            for_means = cho_solve((self._factor, True), [each.mean() for each in values] - bases)
            luck = [
                each - mean for each, mean in zip(values, bases + kernel @ for_means, strict=True)
            ]
            deviations = [np.sqrt(np.pi / 2) * abs(each).mean() - USUAL_SPREAD for each in luck]
            for_spreads = cho_solve(for_shape, deviations)
            spreads = np.maximum(LEAST_SPREAD, USUAL_SPREAD + kernel @ for_spreads)
            return [for_means, for_spreads], spreads, luck

        for_margins, spreads, luck = fit([each.margins for each in outcomes], -handicaps)
        for_scores, _, score_luck = fit([each.scores for each in outcomes], USUAL_SCORE + handicaps)
        mean_luck = np.array([each.mean() for each in luck])
        odds = (margins - mean_luck) / spreads
        slopes = _density(odds.clip(-3, 3)) / spreads
        edges = ([each.wins.mean() for each in outcomes] - ndtr(odds)) / slopes - mean_luck
        noise = UNEXPLAINED / 4 / (games * (slopes * SHAPE_SHARE) ** 2)
        for_edges = cho_solve(cho_factor(kernel + np.diag(noise)), edges)
        self._weights = *for_margins, for_edges, *for_scores
        both, worlds = (
            np.array([np.concatenate(luck), np.concatenate(score_luck)]),
            self._worlds.repeat(games),
        )
        self.correlations = {
            world: _correlation(both[:, worlds == world]) for world in set_ups.worlds
        }
        """By world, that of the margin with the opponent's score."""

    def _fit_lengths(self, margins: Floats, games: Floats) -> Floats:
        """From a straight line through each coordinate. A slope in doubt counts as a steep one."""
        worlds = self._worlds[:, None] == np.unique(self._worlds)
        design = np.hstack([self._points, self._traits, worlds])
        weighed = design.T / (USUAL_SPREAD**2 / games + ANY_PLAYER.by_both**2)
        covariance = np.linalg.inv(weighed @ design + np.eye(design.shape[1]) / REACH**2)
        slopes = np.hypot(covariance @ weighed @ margins, np.sqrt(covariance.diagonal()))
        lengths: Floats = (REACH / slopes[: self._points.shape[1]]).clip(*LENGTHS)
        lengths[-1] = 1
        return lengths

    def _parts(self, world: str, points: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """Some set-ups' likeness to those played, their quirks, and each trait's two variances."""
        same = (self._worlds == world)[:, None]
        everywhere, by_world, by_set_up, by_both = self._variances
        distances = np.sqrt(5) * cdist(points / self._lengths, self._points / self._lengths)
        likeness = (1 + distances * (1 + distances / 3)) * np.exp(-distances)
        quirks = QUIRK**2 * ((distances == 0) & same.T)
        flat, shaped = everywhere + by_world * same, by_set_up + by_both * same
        return likeness, quirks, self._traits * flat, self._traits * shaped

    def _covariances(self, world: str, points: Floats, traits: Floats) -> Floats:
        likeness, quirks, flat, shaped = self._parts(world, points)
        covariances: Floats = traits @ flat.T + likeness * (traits @ shaped.T) + quirks
        return covariances

    def surface(self, world: str, set_ups: Sequence[SetUp]) -> Surface:
        """What the model expects of some set-ups."""
        likeness, quirks, flat, shaped = self._parts(world, self._set_ups.coordinates(set_ups))
        parts = [
            weights @ flat + likeness @ (weights[:, None] * shaped) for weights in self._weights
        ]
        handicaps = self._set_ups.handicaps(set_ups)
        usual = -handicaps, USUAL_SPREAD, 0, USUAL_SCORE + handicaps, USUAL_SPREAD
        for part, weights, base in zip(parts, self._weights, usual, strict=True):
            part[:, 0] += base + quirks @ weights
        return Surface(*parts)

    def errors(self, world: str, set_ups: Sequence[SetUp], traits: Floats) -> Floats:
        """The standard error of each mean, for one player."""
        covariances = self._covariances(world, self._set_ups.coordinates(set_ups), traits[None])
        known = np.square(solve_triangular(self._factor, covariances.T, lower=True)).sum(axis=0)
        errors: Floats = np.sqrt(self._variances.sum(axis=0) @ traits**2 + QUIRK**2 - known)
        return errors
