"""What a recorded step says that each seat drew, and which options it took, in order.

An option is given by the start of its text.
"""


def _each(kind, cards):
    return [f"{kind}:{card}" for card in cards]


def _payment(paid):
    saved = [paid["saved"]] if "saved" in paid else []
    cards = list(paid.get("cards", []))
    for card in saved:
        cards.remove(card)
    powers = paid.get("powers_used", [])
    # A power that takes two cards is listed once.
    repeats = powers * (len(cards) > 1 and paid.get("for_military", False))
    return [
        *_each("use", powers + repeats),
        *_each("spend", paid.get("goods", [])),
        *_each("save", saved),
        *_each("pay", cards),
        *_each("discard", cards),
    ]


def _for_military(paid):
    return _payment({**paid, "for_military": True})


def _select(step, seat, actions):
    chosen = list(actions["selected"])
    first = step["players"][seat].get("chose_first")
    chosen.sort(key=lambda action: action != first)
    return [
        f"{'prestige_action' if action == actions['prestige'] else 'action'}:{_single(action, chosen)}"
        for action in chosen
    ]


def _single(action, chosen):
    """A player's only Develop or Settle card selects the first such phase, whichever card it is."""
    first = {"develop_2": "develop", "settle_2": "settle"}.get(action)
    return first if first and first not in chosen else action


def _search(record):
    if not record:
        return []
    kept = [record["kept"]] if record["kept"] else []
    return [f"search:{record['category']}", *_each("keep", kept)]


def _explore(record):
    kept = list(record["drawn"])
    for card in record["discarded"]:
        if card in kept:
            kept.remove(card)
    first = record.get("discarded_first", [])
    last = _each("discard", record["discarded"]) if record["mix_with_hand"] else _each("keep", kept)
    return ["use"] * len(first) + _each("discard", first) + last


def _develop(record):
    picks = _each("discard", record.get("discarded_first", []))
    if record["placed"]:
        picks += [f"place:{record['placed']}", *_payment(record["paid"])]
    return picks


def _settle(step, seat):
    picks = []
    takeovers = step.get("takeovers", [])
    powers = [takeover["power"] for takeover in takeovers if takeover["attacker"] == seat]
    for action in step["players"][seat].get("actions", []):
        how, world, paid = action["how"], action["world"], action.get("paid", {})
        if how == "takeover":
            picks += [f"use:{powers.pop(0)}", f"target:{world}", *_for_military(paid)]
            continue
        picks += _each("use", [action["extra_by"]] if "extra_by" in action else [])
        picks += _each("replace", [action["replaced"]] if how == "replace" else [])
        picks += [f"place:{world}", *(_for_military(paid) if how == "conquer" else _payment(paid))]
        picks += _each("discard", action.get("discarded_after", []))
    for index, takeover in enumerate(takeovers):
        if takeover.get("prevented_by") == seat:
            picks.append(f"stop:{index}")
        if takeover["defender"] == seat:
            picks += _for_military(takeover.get("defender_paid", {}))
        if takeover["attacker"] == seat:
            picks += _each("discard", takeover.get("discarded_after", []))
    return picks


def _consume(record):
    picks = _each("sell", [record["trade"]["world"]] if record["trade"] else [])
    for power in record["powers"]:
        gamble = ":name" * ("named" in power) + ":may ante" * ("ante" in power)
        picks.append(f"use:{power['card']}{gamble}" if power["card"] else "bonus")
        picks += _each("sell" if power.get("sold") else "spend", power.get("goods", []))
        picks += _each("discard", power.get("discarded", []))
        if "kind" in power:
            picks.append(f"kind:{power['kind'].title()}")
        if "named" in power:
            picks.append(f"number:{power['named']}")
        if "ante" in power:
            picks += [f"ante:{power['ante']}", *_each("keep", power.get("drawn", []))]
    return picks


def _produce(record):
    """The record names the worlds, but not which power filled each."""
    picks = _each("kind", [record["oort_kind"].title()] if "oort_kind" in record else [])
    picks += _each("produce", record["produced"])
    return picks + _each("discard", record.get("discarded", []))


def picks_of(step, seat, actions):
    """The options that a seat took, other than passing."""
    phase, record = step["phase"].removesuffix("_2"), step["players"][seat]
    if phase == "select":
        return _select(step, seat, actions)
    if phase == "settle":
        return _settle(step, seat)
    if phase == "round_end":
        return _each("discard", record.get("discarded", []))
    readers = {"search": _search, "explore": _explore, "develop": _develop, "consume": _consume}
    return readers.get(phase, _produce)(record)


def draws_of(step, seat):
    """The cards that a seat drew or flipped."""
    record = step["players"][seat]
    parts = [
        record,
        *record.get("actions", []),
        record.get("trade") or {},
        *record.get("powers", []),
    ]
    parts += [takeover for takeover in step.get("takeovers", []) if takeover["attacker"] == seat]
    draws = []
    for part in parts:
        drawn = part["flipped"] if "flipped" in part else part.get("drawn", [])
        # One list holds all of a Produce phase's draws; a card paid for a power came first.
        if step["phase"] == "produce":
            drawn = sorted(drawn, key=lambda card: card not in record.get("discarded", []))
        draws += [*part.get("drawn_first", []), *drawn, *part.get("drawn_after", [])]
    return draws
