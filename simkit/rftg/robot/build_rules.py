"""Compiles the solitaire robot's values into the engine's tables."""

from collections.abc import Callable, Mapping
from typing import Any

from simkit.core.errors import InputError, mistakes_at, unknown
from simkit.rftg.catalog import Catalog, Dealer
from simkit.rftg.kernel.parts import Selector
from simkit.rftg.kernel.rules import ROBOT_SEAT, Rules, Tile
from simkit.rftg.powers.descriptions import Selection
from simkit.rftg.robot.settings import FACES, TileSettings, bundled

Fill = Callable[[Selector, Selection, Catalog], None]
_FITS_NOTHING = -1


def _set(record: Any, name: str, value: int | str, catalog: Catalog, fill: Fill) -> None:
    field = getattr(record, name)
    if not isinstance(field, Selector):
        setattr(record, name, FACES.get(value, 0) if isinstance(value, str) else value)
    elif value:
        fill(field, Selection.parse(str(value)), catalog)
    else:
        field.intricate, field.design = True, _FITS_NOTHING


def _fill_tile(tile: Tile, values: Mapping[str, Any], catalog: Catalog, fill: Fill) -> None:
    for name in TileSettings.model_fields:
        if name not in values:
            raise InputError(f"{name!r} is missing")
        pair = isinstance(values[name], list)
        for record, value in (
            zip(tile.rows, values[name], strict=True) if pair else [(tile, values[name])]
        ):
            _set(record, name, value, catalog, fill)


def _fill_worlds(
    rules: Rules, values: Mapping[str, Any], catalog: Catalog, fill: Fill
) -> list[str]:
    """Returns the start worlds of this deck that the robot can play."""
    worlds = [name for name, card in catalog.cards.items() if card.start_world is not None]
    playable: list[str] = []
    for written, tile in values["worlds"].items():
        if (name := catalog.find(written)) is None or name not in worlds:
            if written in bundled()["worlds"]:
                continue
            raise unknown("start world", written, worlds).at("robot.worlds")
        with mistakes_at(f"robot.worlds.{name}"):
            _fill_tile(rules.robot.tiles[len(playable)], tile, catalog, fill)
        playable.append(name)
        rules.cards[catalog.copies(name)[0]].robot_tile = len(playable)
    return playable


def fill_robot(rules: Rules, values: Mapping[str, Any], dealer: Dealer, fill: Fill) -> None:
    """`values` are complete, and `fill` puts a description of cards into a selector."""
    robot, catalog = rules.robot, dealer.catalog
    robot.max_credit, robot.max_economy = values["max_credit"], values["max_economy"]
    robot.explores_swapped = values["first_explore"] != "explore_+5"
    robot.dice[:] = [FACES[face] for die in "ab" for face in values["dice"][die]]
    playable = _fill_worlds(rules, values, catalog, fill)
    if (wanted := values["start_world"]) is not None:
        with mistakes_at("robot.start_world"):
            if catalog.find(wanted) not in playable:
                raise unknown("robot start world", wanted, playable)
            rules.openings[ROBOT_SEAT].start_world = dealer.take(wanted)
    elif all(catalog.copies(name)[0] in dealer.taken for name in playable):
        raise InputError("robot: the deck has no start world left that it can play")
