"""What a history says of a person: many players who fit it, and how they do at any set-up.

A person is taken to have some skill and some manner, plus habits of their own, which suit some
worlds and set-ups better than others. The skills and manners are a grid. At each point of it, the
habits have a normal posterior, by Laplace's approximation.
"""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax

from simkit.analysis.stats.wilson import ALPHA, Floats
from simkit.core.bot import BEST_SKILL
from simkit.lab.tune.opponent.history import History
from simkit.lab.tune.opponent.likelihood import Effects, Likelihood, Moments
from simkit.lab.tune.opponent.margins import Surface, win_rates
from simkit.lab.tune.opponent.players import Manner, manners, traits
from simkit.lab.tune.opponent.records import Record
from simkit.lab.tune.opponent.set_ups import SetUp
from simkit.lab.tune.opponent.survey import Survey

SKILLS = np.arange(-14, BEST_SKILL + 7)
OFF_THE_SCALE = 3.0
"""So many steps past an end, a skill is e times rarer, and its habits are twice as large."""
UNLIKE_PICKS = 0.1
"""The share of people whose picks say nothing of how often they win."""
PLAYERS = 2000
FEW_PLAYERS, MANY_SET_UPS = 200, 300
"""Fewer players forecast a long list of set-ups."""
NEWTON_STEPS, SETTLED = 20, 0.01


class Habits(NamedTuple):
    """How far a player may be from the nearest expert, as standard deviations.

    They are about those of experts with random errors, with an action barred, or with another net.
    """

    everywhere: float = 2.5
    by_world: float = 1.1
    by_kind_of_world: float = 1.1
    by_set_up: float = 1.4
    """Each in VP of margin; the last is over the whole range of one value."""
    skill: float = 0.3
    style: float = 0.4
    """In multiples of how much the effects of skill, and of a style or an outsider, vary."""
    edge: float = 1.8
    score: float = 1.5
    """In VP, of those parts of a `Surface`."""
    unseen: float = 0.8
    """In VP: what is peculiar to one set-up of one world, which a history never shows."""


HABITS = Habits()


class Person:
    """`PLAYERS` players, drawn from all who fit a history."""

    def __init__(self, survey: Survey, history: History, habits: Habits = HABITS) -> None:
        self._set_ups, self._model, self._sizes = survey.set_ups, survey.model, habits
        set_ups, level = survey.set_ups, survey.set_ups.opponent.printed_levels[1]
        skills, each = zip(*itertools.product(SKILLS, manners(survey.styles)), strict=True)
        inside = np.clip(skills, 0, BEST_SKILL)
        self._traits, self._inside = traits(skills, each), traits(inside, each)
        self._middle = {world: set_ups.at_level(level, world) for world in set_ups.worlds}
        usual = [self._model.surface(world, [set_up]) for world, set_up in self._middle.items()]
        self._usual = Surface(*np.mean(usual, axis=0))
        self._kinds = np.array([set_ups.opponent.kind(world) for world in set_ups.worlds])
        self._plain = self._leads(SKILLS, [Manner(1)] * len(SKILLS))
        # In any manner, a skill does as well on the middle level.
        self._shifts = np.interp(skills, SKILLS, self._plain) - self._leads(skills, each)
        self._shifts *= [any(manner.outsiders) for manner in each]
        beyond = abs(skills - inside) / OFF_THE_SCALE
        log_prior = np.log([manner.chance for manner in each]) - beyond
        prior = softmax(log_prior)
        if picks := history.picks_likelihood():
            in_any_style = np.max(list(picks.values()), axis=0)
            fits = [
                (in_any_style if any(m.outsiders) else picks.get(m.style, in_any_style))[skill]
                for skill, m in zip(inside, each, strict=True)
            ]
            prior = (1 - UNLIKE_PICKS) * softmax(fits + log_prior) + UNLIKE_PICKS * prior
        # A record of no games changes nothing, and stands in if there are only picks.
        likelihood = self._likelihood(history.records or [Record(0, 0, level)])
        self._draw(likelihood, np.log(prior), 1 + beyond)

    def _leads(self, skills: ArrayLike, each: Sequence[Manner]) -> Floats:
        """In VP, on the middle level."""
        inside = traits(np.clip(skills, 0, BEST_SKILL), each)
        leads: Floats = traits(skills, each) @ self._usual.means[0] + inside @ self._usual.edges[0]
        return leads

    def _expected(
        self, surface: Surface, points: NDArray[np.intp] | slice = slice(None)
    ) -> Surface:
        """By set-up and player. Only the margin goes on changing past the ends of the scale."""
        each = surface.at(self._inside[points])
        return each._replace(means=surface.means @ self._traits[points].T + self._shifts[points])

    def _effects(self, world: str, set_ups: Sequence[SetUp], surface: Surface) -> Effects:
        """Those of each habit at one standard deviation. The edge and the score are last."""
        sizes, ones = self._sizes, np.ones((len(set_ups), 1))
        own, varying = np.array(self._set_ups.worlds) == world, surface.means - self._usual.means
        means = np.hstack(
            [
                sizes.everywhere * ones,
                sizes.by_world * ones * own,
                sizes.by_kind_of_world * ones * (np.unique(self._kinds) == self._kinds[own]),
                sizes.by_set_up * self._set_ups.coordinates(set_ups),
                sizes.skill * varying[:, 1:2],
                sizes.style * varying[:, 3:],
                0 * ones,
                0 * ones,
            ]
        )
        edge, score = np.eye(means.shape[1])[-2:]
        return Effects(means, sizes.edge * ones * edge, sizes.score * ones * score)

    def _likelihood(self, records: Sequence[Record]) -> Likelihood:
        """A game whose world is not known was against any of them."""
        worlds, sums = self._set_ups.worlds, list[Floats]()
        for world in worlds:
            shares = np.array([r.world == world if r.world else 1 / len(worlds) for r in records])
            if not (rows := np.flatnonzero(shares).tolist()):
                continue
            played = [records[row].set_up(self._set_ups, world) for row in rows]
            places = {set_up: place for place, set_up in enumerate(dict.fromkeys(played))}
            surface = self._model.surface(world, list(places))
            each = self._expected(surface)
            covariances = self._model.correlations[world] * each.spreads * each.score_spreads
            parts = [
                *Moments(
                    win_rates(each),
                    each.means,
                    each.scores,
                    each.means**2 + each.spreads**2,
                    each.scores**2 + each.score_spreads**2,
                    each.means * each.scores + covariances,
                ),
                *self._effects(world, list(places), surface),
            ]
            sums = sums or [np.zeros((len(records), part.shape[1])) for part in parts]
            for total, part in zip(sums, parts, strict=True):
                total[rows] += shares[rows, None] * part[[places[set_up] for set_up in played]]
        self._habit_count = sums[-1].shape[1]
        return Likelihood(records, Moments(*(each.T for each in sums[:-3])), Effects(*sums[-3:]))

    def _draw(self, likelihood: Likelihood, log_prior: Floats, scales: Floats) -> None:
        habits = np.zeros((len(scales), self._habit_count))
        precisions = np.eye(self._habit_count) / scales[:, None, None] ** 2
        for _ in range(NEWTON_STEPS):
            logs, gradients, information = likelihood.at(habits)
            strain = habits / scales[:, None]
            covariances = np.linalg.inv(precisions + information)
            volumes = np.linalg.slogdet(covariances @ precisions)[1]
            chances = softmax(log_prior + logs + (volumes - np.square(strain).sum(axis=1)) / 2)
            steps = np.einsum("pij,pj->pi", covariances, gradients - strain / scales[:, None])
            habits = habits + steps
            if chances @ abs(steps).max(axis=1) < SETTLED:
                break
        self.surprises: Floats = chances @ likelihood.surprises(habits)
        """For each record, how much better it went than expected, in standard deviations."""
        lots = np.random.default_rng(0)
        points = np.cumsum(chances).searchsorted((np.arange(PLAYERS // 2) + 0.5) / (PLAYERS // 2))
        # Each player has a twin with the opposite luck, so that few players give a steady mean.
        self._points = lots.permutation(points).repeat(2)
        luck = lots.standard_normal((PLAYERS // 2, self._habit_count + 1))
        luck = np.stack([luck, -luck], axis=1).reshape(PLAYERS, -1)
        roots = np.linalg.cholesky(covariances)[self._points]
        self._habits = habits[self._points] + np.einsum("pij,pj->pi", roots, luck[:, 1:])
        self._unseen, self._scales = luck[:, 0], scales[self._points]
        self._swings = likelihood.swings[self._points]

    def _players(self, world: str, set_ups: Sequence[SetUp], count: int = PLAYERS) -> Surface:
        surface = self._model.surface(world, set_ups)
        each, effects = (
            self._expected(surface, self._points[:count]),
            self._effects(world, set_ups, surface),
        )
        habits = self._habits[:count].T
        return each._replace(
            means=each.means + effects.means @ habits,
            spreads=each.spreads * self._swings[:count],
            edges=each.edges + effects.edges @ habits,
        )

    def forecast(self, world: str, set_ups: Sequence[SetUp]) -> tuple[Floats, Floats]:
        """Each set-up's win rate, and its standard deviation among those who fit."""
        count = FEW_PLAYERS if len(set_ups) > MANY_SET_UPS else PLAYERS
        rates = win_rates(self._players(world, set_ups, count))
        return rates.mean(axis=1), rates.std(axis=1)

    def win_rate(self, world: str, set_up: SetUp) -> tuple[float, float, float]:
        """With its 95% range, which allows for the model's own error too."""
        error = self._model.errors(world, [set_up], self._inside[self._points].mean(axis=0))
        doubt = np.hypot(error, self._sizes.unseen * self._scales) * self._unseen
        players = self._players(world, [set_up])
        low, high = np.quantile(win_rates(players, doubt), [ALPHA / 2, 1 - ALPHA / 2])
        return float(win_rates(players).mean()), float(low), float(high)

    def skill(self) -> tuple[float, float, float]:
        """That of the plain expert who does as well on the middle level, with its 95% range."""
        players = [self._players(world, [set_up]) for world, set_up in self._middle.items()]
        own = np.mean([each.means + each.edges for each in players], axis=0)
        skills = np.interp(own[0], np.sort(self._plain), SKILLS)
        middle, low, high = np.quantile(skills, [0.5, ALPHA / 2, 1 - ALPHA / 2])
        return float(middle), float(low), float(high)
