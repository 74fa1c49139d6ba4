"""The board game's observation array and action space."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum

from simkit.core.base.encoding import ONE, Encoding
from simkit.frontiers.catalog import ACTIONS, Catalog
from simkit.frontiers.environment.encoding import Block
from simkit.frontiers.kernel.options import ARGUMENT_BITS, Move
from simkit.frontiers.kernel.rules import ANY_KIND, MAX_TILE_POWERS, Measure, Rules, Trait
from simkit.frontiers.kernel.table import Phase, Step, disk_count
from simkit.frontiers.tiles.tile import KIND_NAMES

VERSION = 1
_KINDS = {bit: name for bit, name in KIND_NAMES.items() if bit != ANY_KIND}


class BoardGameEncoding(Encoding):
    """Goals have numbers and actions only in a variant that plays with them."""

    version = VERSION
    decisions = tuple(step.name.lower() for step in Step if step <= Step.GOAL_ORDER)
    _first_by_seat = Block.SCORE
    _catalog: Catalog
    _rules: Rules

    def _block_labels(self) -> Mapping[IntEnum, Sequence[str]]:
        rules, tiles, goals = self._rules, self._names, self._goals
        labels: dict[Block, Sequence[str]] = {
            Block.PHASE: [phase.name.lower() for phase in Phase],
            Block.GOODS_SUPPLY: list(_KINDS.values()),
            Block.GOALS: goals,
            Block.OWN_GOAL: goals,
            Block.GOAL_STACK: goals,
            Block.DECISION: self.decisions,
            Block.TURN: ["settlements", "military", "goods", "sale"],
            Block.POWER_IN_USE: tiles,
            Block.SUBJECT: tiles,
            Block.CENTER: tiles,
            Block.BAG: tiles,
            Block.DEVELOPMENTS: tiles,
            Block.GOODS_BY_KIND: list(_KINDS.values()),
            Block.STOCKPILE: ["goods", "worlds", "credits"] * rules.has_goals,
            Block.TRACK: [str(disk + 1) for disk in range(disk_count(rules))],
            Block.ACTIONS: list(ACTIONS),
            Block.GOAL_FACE_DOWN: ONE * rules.has_goals,
            Block.TABLEAU: tiles,
            Block.GOODS: tiles,
            Block.EXPLORED: tiles,
        }
        return {block: labels.get(block, ONE) for block in Block}

    def _option_codes(self) -> Iterator[int]:
        rules, tiles, goals = self._rules, self._cards_by_name(), range(len(self._goals))
        worlds = [tile for tile in tiles if rules.tiles[tile].traits & Trait.WORLD]
        in_bag = [tile for tile in worlds if not rules.tiles[tile].is_home]
        taxes = [g.counts[-1] for g in rules.goals if g.measure == Measure.STOCKPILED_CREDITS]
        arguments: dict[Move, Sequence[int]] = {
            Move.PASS: [0],
            Move.ACTION: list(ACTIONS.values()),
            Move.COLONISTS: [0],
            Move.KIND: list(_KINDS),
            **dict.fromkeys((Move.KEEP, Move.BURY, Move.REVEAL), goals),
            Move.HOME: [tile for tile in worlds if rules.tiles[tile].is_home],
            **dict.fromkeys((Move.EXPLORE, Move.SETTLE, Move.CONQUER, Move.RETURN), in_bag),
            Move.DEVELOP: [tile for tile in tiles if tile not in worlds],
            **dict.fromkeys((Move.REPLACE, Move.PRODUCE, Move.SELL, Move.SPEND), worlds),
            Move.STOCKPILE: worlds * rules.has_goals,
            Move.TAX: range(max(taxes, default=-1) + 1),
            Move.USE: [
                tile * MAX_TILE_POWERS + index
                for tile in tiles
                for index in range(len(self._catalog.numbered[tile].powers))
            ],
        }
        return (move << ARGUMENT_BITS | each for move, of in arguments.items() for each in of)
