"""The card game's observation array and action space."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum

from simkit.core.base.encoding import ONE, Encoding
from simkit.rftg.cards.card import KINDS
from simkit.rftg.catalog import ACTIONS, Catalog
from simkit.rftg.environment.encoding import Block
from simkit.rftg.kernel.gambling import HIGHEST_NUMBER
from simkit.rftg.kernel.options import ARGUMENT_BITS, Move
from simkit.rftg.kernel.parts import ANY_KIND, Trait
from simkit.rftg.kernel.rules import FIRST_CARD_POWER, Category, Rules
from simkit.rftg.kernel.table import MAX_TAKEOVERS, Phase
from simkit.rftg.robot.settings import FACES

VERSION = 1
_DECISIONS = """
    draft start_world start_save action search search_match before_explore explore at_start develop
    develop_power extra_development settle settle_power extra_world replace replacement method
    discount military save pay discard takeover stop_takeover defend trade sale_kind consume
    consume_good consume_card number ante winnings produce windfall good_kind spend_good gain_good
    lose_good triggered at_end hand_limit
"""


class CardGameEncoding(Encoding):
    """Only the parts of the game that a variant plays with have numbers and actions."""

    version = VERSION
    decisions = tuple(_DECISIONS.split())
    _first_by_seat = Block.SCORE
    _catalog: Catalog
    _rules: Rules

    def _block_labels(self) -> Mapping[IntEnum, Sequence[str]]:
        rules, cards = self._rules, self._names
        goals = list(self._goals) * (rules.goal_count > 0)
        mat = ["credit", "economy", "counters", "counters_left", "counter_vp"]
        labels: dict[Block, Sequence[str]] = {
            Block.PHASE: [phase.name.lower() for phase in Phase],
            Block.GOALS: goals,
            Block.ROBOT: mat * rules.solitaire,
            Block.ROBOT_FACE: list(FACES) * rules.solitaire,
            Block.ROBOT_DICE: list(FACES) * rules.solitaire,
            Block.DECISION: self.decisions,
            Block.POWER_IN_USE: cards,
            Block.SUBJECT: cards,
            Block.HAND: cards,
            Block.EXPLORED: cards,
            Block.START_WORLDS: cards,
            Block.DRAFTED: cards * (rules.draft_pack > 0),
            Block.KNOWN_DISCARDS: cards,
            Block.KNOWN_IN_HANDS: cards,
            Block.PRESTIGE_CARD_USED: ONE * rules.prestige,
            Block.GOODS_BY_KIND: list(KINDS),
            Block.ACTIONS: list(ACTIONS),
            Block.PRESTIGE_ACTION: list(ACTIONS) * rules.prestige,
            Block.GOALS_HELD: goals,
            Block.TAKEOVERS: cards * rules.takeovers,
            Block.TABLEAU: cards,
            Block.GOODS: cards,
            Block.PLACING: cards,
        }
        return {block: labels.get(block, ONE) for block in Block}

    def _option_codes(self) -> Iterator[int]:
        rules, cards = self._rules, self._cards_by_name()
        faces = rules.cards
        worlds = [card for card in cards if faces[card].traits & Trait.WORLD]
        holders = [card for card in cards if faces[card].traits & Trait.WORLD or faces[card].depot]
        powers = [
            n for card in cards for n in range(faces[card].first_power, faces[card].first_bonus)
        ]
        arguments: dict[Move, Sequence[int]] = {
            Move.PASS: [0],
            Move.ACTION: list(ACTIONS.values()),
            Move.PRESTIGE_ACTION: list(ACTIONS.values())[1:] * rules.prestige,
            Move.SEARCH: list(Category) * rules.prestige,
            Move.BUY: [0],
            Move.CONQUER: [0],
            Move.KIND: [kind for kind in KINDS.values() if kind != ANY_KIND],
            Move.NUMBER: range(1, HIGHEST_NUMBER + 1),
            Move.STOP: range(MAX_TAKEOVERS * rules.takeovers),
            Move.START: [card for card in cards if faces[card].start_world],
            Move.DRAFT: cards * (rules.draft_pack > 0),
            **dict.fromkeys((Move.KEEP, Move.PLACE, Move.PAY, Move.DISCARD), cards),
            **dict.fromkeys((Move.SAVE, Move.ANTE), cards),
            **dict.fromkeys((Move.SELL, Move.SPEND, Move.PRODUCE), holders),
            Move.REPLACE: worlds,
            Move.TARGET: worlds * rules.takeovers,
            Move.USE: [*range(1, FIRST_CARD_POWER), *powers],
        }
        return (move << ARGUMENT_BITS | each for move, of in arguments.items() for each in of)
