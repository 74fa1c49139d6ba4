"""What a recorded step says that each seat picked and drew.

A seat's script is a series of groups of picks. The groups come in order, and the picks of one group
in whatever order the engine takes them.
"""

from collections import Counter
from itertools import chain, combinations, product
from typing import NamedTuple

from simkit.rftg.catalog import KIND_NAMES
from simkit.rftg.kernel.parts import Effect
from simkit.rftg.ruleset import Ruleset
from simkit.rftg.settings import LATER_ARCS, read_settings

ANY = "any"
"""In place of a name that the record leaves out, or that makes no difference to the engine."""
BONUS = "the action's bonus"
OORT = "Alien Oort Cloud Refinery"
FACTORY = "Damaged Alien Factory"
WORMHOLE = "Wormhole Prospectors"
KIND_BITS = {"novelty": 1, "rare": 2, "genes": 4, "alien": 8}

_RULESETS = [
    Ruleset.from_settings(read_settings({"set": name, "edition": 1}))
    for name in ("brink_of_war", *LATER_ARCS)
]
_KINDS_OF_GOOD = {
    name: card.kind for ruleset in _RULESETS for name, card in ruleset.catalog.cards.items()
} | {"Tranship Point": "Rare"}
_POWERS = [
    (ruleset.catalog.names[card], ruleset.rules.powers[number])
    for ruleset in _RULESETS
    for number, (card, _) in ruleset.catalog.powers.items()
]
CARDS_FOR_MILITARY = {
    name: power.times
    for name, power in _POWERS
    if power.effect == Effect.TEMPORARY_MILITARY and power.price.cards
}
_TEMPORARY_MILITARY = {name for name, power in _POWERS if power.effect == Effect.TEMPORARY_MILITARY}


class Pick(NamedTuple):
    kind: str
    name: str
    at: tuple[str, ...] = ()
    """The kinds of decision that it answers. With none, it must follow from other picks."""
    by: str | None = None
    """In Produce, the card whose power it pays for or takes the good from."""

    def __repr__(self):
        return f"{self.kind}:{self.name}" + f" by {self.by}" * bool(self.by)


def _each(kind, names, *at):
    return [Pick(kind, name, at) for name in names]


def _named(kind, part, key, *at):
    """The pick that a field names, if the part has that field."""
    return [] if part.get(key) is None else [Pick(kind, str(part[key]), at)]


def _kind(label, at):
    return Pick("kind", KIND_NAMES[KIND_BITS[label]] if label else ANY, (at,))


def _without(names, others):
    return list((Counter(names) - Counter(others)).elements())


def _select(record, actions):
    """A player's only Develop or Settle card selects the first such phase, whichever card it is."""
    picks = []
    for action in sorted(actions["selected"], key=lambda a: a != record.get("chose_first")):
        first = action.removesuffix("_2")
        kind = "prestige_action" if action == actions["prestige"] else "action"
        picks.append(Pick(kind, action if first in actions["selected"] else first, ("action",)))
    return [picks]


def _search(record):
    declined = [[pick] for pick in _each("decline", record.get("declined", []), "search_match")]
    category = _named("search", record, "category", "search")
    return [category, *declined, _named("keep", record, "kept", "search_match")]


def _explore(record):
    """The powers that trade a card for prestige are alike, and the record does not say which."""
    groups = [
        [Pick("use", ANY, ("before_explore",)), Pick("discard", card, ("discard",))]
        for card in record.get("discarded_first", [])
    ]
    discarded = record["discarded"]
    if record["mix_with_hand"] and discarded:
        return [*groups, _each("discard", discarded, "discard")]
    kept = _without(record["drawn"], discarded)
    return [*groups, _each("keep", kept, "explore") + _each("discard", discarded)]


def _powers(paid, military_at, other_at):
    """A payment's powers and their prices, but for those that take cards from the hand.

    The record does not say which good paid for which power, so one of any kind is kept till last.
    """
    return [
        *(
            Pick("use", card, military_at if card in _TEMPORARY_MILITARY else other_at)
            for card in paid.get("powers_used", [])
            if card not in CARDS_FOR_MILITARY
        ),
        *_each("spend", sorted(paid.get("goods", []), key=OORT.__eq__), "spend_good"),
        *_each("give up", paid.get("tableau_discarded", [])),
    ]


def _purchase(paid):
    """Military that the card does not need is added once it is placed."""
    saved = _named("save", paid, "saved", "save")
    cards = _without(paid.get("cards", []), [pick.name for pick in saved])
    powers = _powers(paid, ("settle_power",), ("method", "discount"))
    return [*powers, *saved, *_each("pay", cards, "pay")]


def _force(paid, card_powers, military_at, other_at=()):
    return [
        *_powers(paid, military_at, other_at),
        *_each("use", card_powers, *military_at),
        *_each("discard", paid.get("cards", []), "discard"),
        *_named("save", paid, "saved"),
    ]


def _develop(record):
    placing = _named("place", record, "placed", "develop") + _purchase(record.get("paid", {}))
    return [_each("discard", record.get("discarded_first", []), "discard"), placing]


def payments_for_military(step, seat):
    """What a seat paid for each conquest, takeover and defense, in order."""
    actions = step["players"][seat].get("actions", [])
    return [action["paid"] for action in actions if action["how"] in ("conquer", "takeover")] + [
        takeover.get("defender_paid", {})
        for takeover in step.get("takeovers", [])
        if takeover["defender"] == seat
    ]


def share_out_cards(payments):
    """For each payment, the power that takes each of its cards; None if the powers allow too few.

    The record names only the powers on offer. Each gives +1 a card, so any share will do.
    """
    ways = []
    for paid in payments:
        named = paid.get("powers_used", [])
        uses = [card for card in named for _ in range(CARDS_FOR_MILITARY.get(card, 0))]
        ways.append(combinations(uses, len(paid.get("cards", []))))
    for shares in product(*ways):
        if all(uses <= CARDS_FOR_MILITARY[card] for card, uses in Counter(chain(*shares)).items()):
            return list(shares)
    return None


def _settle_action(action, shares, takeover_powers):
    how, world, paid = action["how"], action["world"], action["paid"]
    after = _each("discard", action.get("discarded_after", []), "discard")
    for card in action.get("discarded_for_good", []):
        after += [Pick("use", world, ("triggered",)), Pick("discard", card, ("discard",))]
    replaced = _named("replace", action, "replaced", "replace")
    if how == "flip":
        placed = [Pick("place", world), Pick("how", how)] if world else []
        kept = _each("keep", action.get("drawn", []))
        return [Pick("use", WORMHOLE, ("settle_power",)), *placed, *kept, *_purchase(paid), *after]
    if how == "takeover":
        # The engine itself spends the extra action, and the power for a non-military world.
        return [
            Pick("attack", next(takeover_powers, "no listed power"), ("settle_power",)),
            Pick("target", world, ("takeover",)),
            *_named("use", action, "extra_by"),
            *_force(paid, next(shares, ()), ("settle_power",)),
            *replaced,
            *after,
        ]
    picks = _named("use", action, "extra_by", "settle_power")
    choice = "replacement" if how == "replace" else "extra_world" if picks else "settle"
    picks += [*replaced, Pick("place", world, (choice,)), Pick("how", how)]
    if how == "conquer":
        picks += _force(paid, next(shares, ()), ("military", "settle_power"), ("method",))
    else:
        picks += _purchase(paid)
    return picks + after


def _settle(step, seat):
    takeovers = step.get("takeovers", [])
    shares = iter(share_out_cards(payments_for_military(step, seat)) or [])
    powers = (takeover["power"] for takeover in takeovers if takeover["attacker"] == seat)
    groups = [_settle_action(action, shares, powers) for action in step["players"][seat]["actions"]]
    for index, takeover in enumerate(takeovers):
        if takeover.get("prevented_by") == seat:
            groups.append([Pick("stop", str(index), ("stop_takeover",))])
    for index, takeover in enumerate(takeovers):
        if takeover["defender"] == seat:
            paid = takeover.get("defender_paid", {})
            groups.append(_force(paid, next(shares, ()), (f"defend {index}",)))
        if takeover["attacker"] == seat:
            groups.append(_each("discard", takeover.get("discarded_after", []), "discard"))
    return groups


def _sale(world, kind, at):
    """Only Alien Oort Cloud Refinery has a kind to pick. Any other's must be the printed one."""
    printed = kind is None or _KINDS_OF_GOOD.get(world) == _kind(kind, at).name
    return [Pick("sell", world, (at,))] + [_kind(kind, "sale_kind")] * (
        world == OORT or not printed
    )


def _consume_power(power):
    gambles = "flipped" in power or "named" in power or "ante" in power
    # The record names only the card, which can have two powers of different sorts.
    sort = "gamble" if gambles else "cash in" if "discarded" in power else "use"
    use = Pick(sort, power["card"] or BONUS, ("consume",))
    picks = _named("number", power, "named", "number") + _named("ante", power, "ante", "ante")
    for world in power.get("goods", []):
        if power.get("sold"):
            picks += _sale(world, power.get("kind"), "consume_good")
        else:
            picks.append(Pick("spend", world, ("consume_good",)))
    picks += _each("discard", power.get("discarded", []), "discard", "consume_card")
    return [[use], picks + _each("keep", power.get("drawn", []) * gambles, "winnings")]


def _consume(record):
    trade = record["trade"]
    groups = [_sale(trade["world"], trade["kind"], "trade")] if trade else []
    return groups + [group for power in record["powers"] for group in _consume_power(power)]


def _produce(record):
    """The record has no order here, and names only the powers that cost a card."""
    # Before The Brink of War there is one such power, and only its price is recorded.
    powers = record.get("discard_powers") or [
        {"card": FACTORY, "world": FACTORY, "discarded": card}
        for card in record.get("discarded", [])
    ]
    free = _without(record["produced"], [power["world"] for power in powers])
    picks = _each("produce", free, "windfall")
    for power in powers:
        picks += [
            Pick("use", power["card"], ("produce",)),
            Pick("discard", power["discarded"], ("discard",), power["card"]),
            Pick("produce", power["world"], ("windfall",), power["card"]),
        ]
    if OORT in record["produced"] or "oort_kind" in record:
        picks.append(_kind(record.get("oort_kind"), "good_kind"))
    return [picks]


def _round_end(record):
    return [_each("discard", record.get("discarded", []), "hand_limit")]


_READERS = {
    "search": _search,
    "explore": _explore,
    "develop": _develop,
    "consume": _consume,
    "produce": _produce,
    "round_end": _round_end,
}


def script_of(step, seat, actions):
    """A seat's picks, other than passing."""
    phase, record = step["phase"].removesuffix("_2"), step["players"][seat]
    if phase == "select":
        groups = _select(record, actions)
    else:
        groups = _settle(step, seat) if phase == "settle" else _READERS[phase](record)
    return tuple(tuple(group) for group in groups if group)


def parts_of(step, seat):
    """A seat's record and each part of it that can hold a reward, in order."""
    record = step["players"][seat]
    attacks = [takeover for takeover in step.get("takeovers", []) if takeover["attacker"] == seat]
    trade = [record["trade"]] if record.get("trade") else []
    return [record, *record.get("actions", []), *trade, *record.get("powers", []), *attacks]


def payments_of(step, seat):
    """All that a seat paid to place, attack and defend."""
    return [part["paid"] for part in parts_of(step, seat) if "paid" in part] + [
        takeover["defender_paid"]
        for takeover in step.get("takeovers", [])
        if takeover["defender"] == seat and "defender_paid" in takeover
    ]


def prestige_spent(step, seat):
    """On an action, on powers, and to stop a takeover."""
    return (
        sum(part.get("prestige_spent", 0) for part in parts_of(step, seat))
        + sum(paid.get("prestige", 0) for paid in payments_of(step, seat))
        + sum(takeover.get("prevented_by") == seat for takeover in step.get("takeovers", []))
    )


def draws_of(step, seat):
    """The cards that a seat drew or flipped."""
    draws = []
    for part in parts_of(step, seat):
        drawn = part["flipped"] if "flipped" in part else part.get("drawn", [])
        # One list holds all of a Produce phase's draws; a card paid for a power came first.
        if step["phase"] == "produce":
            drawn = sorted(drawn, key=lambda card: card not in part.get("discarded", []))
        draws += [*part.get("drawn_first", []), *drawn, *part.get("drawn_after", [])]
    return draws
