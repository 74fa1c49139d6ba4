"""The part of a position that only the engine writes: a half-played phase, and who knows what."""

import hashlib
import json
from collections.abc import Callable, Mapping
from typing import Any

from simkit.core.errors import InputError
from simkit.rftg.catalog import Dealer
from simkit.rftg.kernel.parts import ANY_KIND, NO_BOUND, Timing
from simkit.rftg.kernel.rules import MAX_DECK, MAX_PLAYERS, NO_CARD, Category, Face
from simkit.rftg.kernel.snapshot import note_power, refresh_powers
from simkit.rftg.kernel.table import (
    MAX_ACTIVE,
    MAX_HAND,
    MAX_TABLEAU,
    MAX_TAKEOVERS,
    NO_SLOT,
    Action,
    Player,
    Row,
    Step,
    Table,
    Zone,
    scale_of,
)

# A field is a card, a power, a seat, a step, or a number in a range.
Field = str | tuple[int, int]
_FLAG, _COUNT, _SUM = (0, 1), (0, 9999), (-NO_BOUND, NO_BOUND)
_TABLE: dict[str, Field] = {
    "step": "step",
    "turn": "seat",
    "seat": "seat",
    "first_seat": "seat",
    "late_picks": _FLAG,
    "ending": (0, 15),
    "dice": (0, max(Face)),
    "draft_round": (0, MAX_DECK // 2),
    "takeovers_resolved": (0, MAX_TAKEOVERS),
}
_TASK: dict[str, Field] = {
    "slot": (NO_SLOT, MAX_ACTIVE - 1),
    "method": "power",
    "then": "step",
    "owed": _SUM,
    "discount": _SUM,
    "count": _COUNT,
    "kinds": (0, ANY_KIND),
    "world": "card",
    "category": (0, max(Category)),
    "by_force": _FLAG,
    "conquest_only": _FLAG,
    "spent": _COUNT,
    "resume": "step",
}
_DEED: dict[str, Field] = {
    "owner": "seat",
    "power": "power",
    "times": _SUM,
    "turn": (0, MAX_PLAYERS),
    "left": _SUM,
}
_PLAYER: dict[str, Field] = {
    "start_world": "card",
    "offered": "card",
    "shown": (0, sum(Action)),
    "picks": (0, 2**31 - 1),
    "exposed": _FLAG,
    "unseen_discards": (0, MAX_DECK),
    "hand_limit_discards": (0, MAX_HAND),
    "earned_prestige": _FLAG,
    "placing": "card",
    "to_discard": (0, MAX_HAND),
    "settle_actions": _COUNT,
    "worlds_placed": _COUNT,
    "repulsed": _FLAG,
    "temporary_military": _SUM,
    "produced": _COUNT,
    "developments_placed": _COUNT,
    "conquered": "card",
    "left_over": _FLAG,
    "bought_specialized": _FLAG,
    "due": _FLAG,
    "discards_due": _SUM,
    "boosts": _SUM,
}
_SNAPSHOT: dict[str, Field] = {
    "military": _SUM,
    "plain_military": _SUM,
    "first_slot": (0, MAX_ACTIVE),
}
_TAKEOVER: dict[str, Field] = {
    "attacker": "seat",
    "defender": "seat",
    "world": "card",
    "power": "power",
    "conquest": "power",
    "first": _FLAG,
    "stopped": _FLAG,
}
_SPOT: dict[str, Field] = {
    "known": (0, 2**MAX_PLAYERS - 1),
    "doubt": (0, MAX_PLAYERS),
    "home": (0, MAX_PLAYERS),
    "pack": (0, 2**13 - 1),
}
_ATTRIBUTES = {"doubt": "last_seen_with"}
"""Stored keys whose fields in the engine have other names."""
_STEP_NAMES = {Step.CARRY_OUT: "exchanged", Step.AT_START: "before_develop"}
"""Likewise for steps."""
_LOOSE_ZONES = (
    Zone.BOX,
    Zone.EXPLORED,
    Zone.OFFERED,
    Zone.PACK,
    Zone.DRAFTED,
    Zone.PLACING,
    Zone.ASIDE,
)
_LISTED_ZONES = (Zone.EXPLORED, Zone.PACK)


def seal(position: Mapping[str, Any]) -> str:
    """A checksum of everything else in a position. Progress means nothing once that is edited."""
    progress = {key: value for key, value in position["progress"].items() if key != "seal"}
    text = json.dumps({**position, "progress": progress}, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


class Codec:
    """Writes and reads records field by field, with cards, powers and steps by name."""

    def __init__(self, dealer: Dealer, players: int) -> None:
        self.dealer = dealer
        catalog = dealer.catalog
        powers, counts = {0: ""}, dict.fromkeys(range(catalog.size + 1), 0)
        for number, (card, _) in catalog.powers.items():
            counts[card] += 1
            powers[number] = f"{dealer.label(card) if card else 'bonus'}, power {counts[card]}"
        self.names: dict[Field, Mapping[int, Any]] = {
            "card": {card: dealer.label(card) if card else "" for card in counts},
            "power": powers,
            "seat": {seat: seat for seat in range(players)},
            "step": {step: _STEP_NAMES.get(step, step.name.lower()) for step in Step},
        }
        self.numbers = {
            field: {name: number for number, name in names.items()}
            for field, names in self.names.items()
        }

    def name(self, field: Field, number: int) -> Any:
        """A value as JSON holds it."""
        return self.names[field][number] if field in self.names else int(number)

    def number(self, field: Field, name: Any) -> int:
        """A value as the engine holds it. Raises `KeyError` for one that it cannot hold."""
        if isinstance(field, str):
            return self.numbers[field][name]
        if not isinstance(name, int) or not field[0] <= name <= field[1]:
            raise KeyError(name)
        return name

    def write(self, record: Any, fields: Mapping[str, Field]) -> dict[str, Any]:
        """The fields that are not zero."""
        written: dict[str, Any] = {}
        for key, field in fields.items():
            value = getattr(record, _ATTRIBUTES.get(key, key))
            if isinstance(value, int):
                written |= {key: self.name(field, value)} if value else {}
            elif any(value):
                written[key] = [self.name(field, item) for item in value]
        return written

    def read(self, record: Any, fields: Mapping[str, Field], written: Mapping[str, Any]) -> None:
        """Set every field."""
        for key, field in fields.items():
            value, attribute = written.get(key), _ATTRIBUTES.get(key, key)
            if isinstance(value, list):
                getattr(record, attribute)[:] = [self.number(field, item) for item in value]
            elif isinstance(getattr(record, attribute), int):
                setattr(record, attribute, 0 if value is None else self.number(field, value))


def _write_snapshot(codec: Codec, table: Table, player: Player) -> dict[str, Any]:
    """What counts and conditions came to as the phase began, which the table no longer shows."""
    size = player.first_slot[Timing.BONUS]
    return codec.write(player, _SNAPSHOT) | {
        "powers": [codec.name("power", number) for number in player.powers[:size]],
        "scales": bytes(scale_of(table, player, slot) for slot in range(size)).hex(),
    }


def _write_player(codec: Codec, table: Table, player: Player) -> dict[str, Any]:
    empire = player.active_tableau.cards[: player.active_tableau.size]
    snapshot = (
        {"snapshot": _write_snapshot(codec, table, player)}
        if player.scaled or player.altered
        else {}
    )
    return (
        codec.write(player, _PLAYER)
        | snapshot
        | {
            "empire": [codec.name("card", card) for card in empire],
            "uses_left": bytes(player.uses_left[: player.first_slot[-1]]).rstrip(b"\0").hex(),
        }
    )


def write_progress(codec: Codec, table: Table) -> dict[str, Any]:
    """Everything but the seal."""
    players = table.players[: table.rules.players]
    cards = range(1, table.rules.card_count + 1)
    explored = [card for p in players for card in p.explored.cards[: p.explored.size]]
    loose = explored + [card for card in cards if card not in explored]
    knowledge: dict[str, list[str]] = {}
    for card in cards:
        key = json.dumps(codec.write(table.spots[card], _SPOT))
        knowledge.setdefault(key, []).append(codec.name("card", card))
    return codec.write(table, _TABLE) | {
        "task": codec.write(table.task, _TASK),
        "deed": codec.write(table.deed, _DEED),
        "players": [_write_player(codec, table, player) for player in players],
        "takeovers": [codec.write(t, _TAKEOVER) for t in table.takeovers[: table.takeover_count]],
        "shuffles": [deck.shuffles for deck in table.decks[: len(players)]],
        "first_rounds": [list(claim.first_round) for claim in table.claims[: table.claim_count]],
        "elsewhere": [
            [codec.name("card", card), Zone(spot.zone).name.lower(), spot.holder]
            for card in loose
            if (spot := table.spots[card]).zone in _LOOSE_ZONES
        ],
        "knowledge": [json.loads(key) | {"cards": labels} for key, labels in knowledge.items()],
    }


def _guarded(read: Callable[[Codec, Table, Mapping[str, Any]], None]) -> Callable[..., None]:
    def guarded(codec: Codec, table: Table, progress: Mapping[str, Any]) -> None:
        try:
            read(codec, table, progress)
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise InputError(f"progress: damaged at {error}") from None

    return guarded


@_guarded
def place_loose_cards(codec: Codec, table: Table, progress: Mapping[str, Any]) -> None:
    """Put down the cards that are in no hand, tableau or pile."""
    zones = {zone.name.lower(): zone for zone in _LOOSE_ZONES}
    for label, zone, holder in progress["elsewhere"]:
        card = codec.dealer.take(label)
        spot = table.spots[card]
        spot.zone, spot.holder = zones[zone], codec.number("seat", holder)
        if spot.zone in _LISTED_ZONES:
            pile = table.players[spot.holder].explored
            pile.cards[pile.size] = card
            pile.size += 1


def _fill_row(row: Row, cards: list[int]) -> None:
    row.cards[: len(cards)] = cards
    row.size = len(cards)


def _read_snapshot(codec: Codec, table: Table, player: Player, written: Mapping[str, Any]) -> None:
    codec.read(player, _SNAPSHOT, written)
    player.effects, player.altered = 0, True
    for slot, scale in enumerate(bytes.fromhex(written["scales"])):
        player.powers[slot] = codec.number("power", written["powers"][slot])
        player.scales[slot] = scale
        note_power(table, player, player.powers[slot])


def _read_player(codec: Codec, table: Table, player: Player, written: Mapping[str, Any]) -> None:
    codec.read(player, _PLAYER, written)
    tableau = player.tableau.cards[: player.tableau.size]
    empire = [codec.number("card", label) for label in written["empire"][:MAX_TABLEAU]]
    _fill_row(player.tableau, [card for card in empire if card != NO_CARD])
    player.active_tableau.size = 0
    refresh_powers(table, player)
    _fill_row(player.tableau, tableau)
    player.changed = tableau != empire and not player.robot
    if "snapshot" in written:
        _read_snapshot(codec, table, player, written["snapshot"])
    for slot, uses in enumerate(bytes.fromhex(written["uses_left"])):
        player.uses_left[slot] = uses


@_guarded
def read_progress(codec: Codec, table: Table, progress: Mapping[str, Any]) -> None:
    """Restore the rest, once every card has its place."""
    codec.read(table, _TABLE, progress)
    codec.read(table.task, _TASK, progress["task"])
    codec.read(table.deed, _DEED, progress.get("deed", {}))
    table.selected = 0
    for seat in range(table.rules.players):
        _read_player(codec, table, table.players[seat], progress["players"][seat])
        table.selected |= table.players[seat].shown
        table.decks[seat].shuffles = codec.number((0, 2**15 - 1), progress["shuffles"][seat])
    for index, takeover in enumerate(progress["takeovers"]):
        codec.read(table.takeovers[index], _TAKEOVER, takeover)
        table.takeover_count = index + 1
    codec.number((0, table.takeover_count), table.takeovers_resolved)
    for index, rounds in enumerate(progress["first_rounds"]):
        table.claims[index].first_round[:] = rounds
    for group in progress["knowledge"]:
        for label in group["cards"]:
            codec.read(table.spots[codec.number("card", label)], _SPOT, group)
