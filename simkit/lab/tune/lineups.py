"""Who plays a study's games: in the search, in its check, and for a second opinion."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from simkit.core.errors import InputError, mistakes_at
from simkit.core.kernel.keys import derive
from simkit.lab.tune.contests import contests
from simkit.lab.tune.study import Study
from simkit.lab.tune.targets import Target
from simkit.runs import defaults
from simkit.runs.bots.seating import (
    Bots,
    BotSpec,
    Seating,
    as_list,
    find_bots,
    refuse_code,
    reseat,
)
from simkit.runs.bots.styles import style_bots
from simkit.runs.scenario import Scenario


@dataclass(frozen=True)
class Lineup:
    """Who plays, and on which deals."""

    role: str
    """What its runs' folders are named for."""
    bots: Bots
    bot_folder: Path
    seed: int
    loaded: dict[object, list[BotSpec]] = dataclasses.field(default_factory=dict)
    """Bots are loaded once, so that an edit in the middle of a study cannot reach it."""

    def specs(self, scenario: Scenario) -> list[BotSpec]:
        """The bots, as they were first loaded."""
        listed = tuple(as_list(self.bots))
        if listed not in self.loaded:
            found = find_bots(listed, scenario.game, self.bot_folder)
            self.loaded[listed] = [spec for spec, _ in found]
        return self.loaded[listed]

    def seating(self, scenario: Scenario) -> Seating:
        """The bots around this scenario's table."""
        return reseat(self.specs(scenario), scenario.game)

    def contests(self, target: Target, scenario: Scenario) -> dict[str, "Lineup"]:
        """The table at which each of a contest's subjects is measured."""
        bot, *others = dict.fromkeys(as_list(self.bots))
        if others or not isinstance(bot, str):
            raise InputError("needs one bot, given by its name")
        return {
            subject: dataclasses.replace(self, bots=[lone, *[field] * (scenario.game.players - 1)])
            for subject, (lone, field) in contests(target, bot).items()
        }

    def check(self, target: Target, scenario: Scenario) -> None:
        """Raise `InputError` if these bots cannot measure a target."""
        for table in self.contests(target, scenario).values() if target.is_contest else ():
            table.seating(scenario)

    def measurable(self, targets: Sequence[Target], scenario: Scenario) -> list[Target]:
        """Those that pass `check`."""
        passed = []
        for target in targets:
            try:
                self.check(target, scenario)
            except InputError:
                continue
            passed.append(target)
        return passed


class Lineups(NamedTuple):
    """All but the first play fresh deals."""

    search: Lineup
    confirm: Lineup
    second: list[Lineup]


class _Choice(NamedTuple):
    bots: Any
    folder: Path
    place: str
    may_run_code: bool = True


def _lineup(role: str, choice: _Choice, scenario: Scenario, seed: int) -> Lineup:
    lineup = Lineup(role, choice.bots, choice.folder, seed)
    with mistakes_at(choice.place):
        if not choice.may_run_code:
            refuse_code(choice.bots)
        if lineup.seating(scenario).has_person:
            raise InputError("a person cannot play so many games; name another bot")
    return lineup


def _usual_second_bots(scenario: Scenario, playing: set[str]) -> list[str]:
    """Each has a table to itself."""
    if playing == {defaults.SECOND_TUNING_BOT}:
        return [defaults.TUNING_BOT]
    styles = [bot for bot in style_bots(scenario.game).values() if {bot} != playing]
    return styles or [defaults.SECOND_TUNING_BOT]


def choose_lineups(study: Study, bots: Bots | None, second: Bots | None, seed: int) -> Lineups:
    """The command's bots, or else the study's, the scenario's or the usual ones."""
    scenario, keys, fresh = study.scenario, study.keys, derive(seed, 1) >> 1
    choices = [
        _Choice(bots, Path(), "bots"),
        _Choice(keys.bots, study.folder, f"{study.place}: bots", study.may_run_code),
        _Choice(
            scenario.keys.get("bots"),
            scenario.folder,
            f"{scenario.place}: bots",
            scenario.may_run_code,
        ),
        _Choice(defaults.TUNING_BOT, Path(), "bots"),
    ]
    search = _lineup("search", next(c for c in choices if c.bots is not None), scenario, seed)
    for target in study.targets:
        with mistakes_at(f"{study.place}: target: the measure {target.measure.name!r}"):
            search.check(target, scenario)
    choices = [
        _Choice(second, Path(), "second_bots"),
        _Choice(keys.second_bots, study.folder, f"{study.place}: second_bots", study.may_run_code),
    ]
    choices = [choice for choice in choices if choice.bots is not None][:1] or [
        _Choice(bot, Path(), "second_bots")
        for bot in _usual_second_bots(scenario, set(search.seating(scenario).names))
    ]
    confirm = dataclasses.replace(search, role="confirm", seed=fresh)
    return Lineups(search, confirm, [_lineup("second", c, scenario, fresh) for c in choices])
