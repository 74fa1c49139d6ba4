"""The engine's options and events, as the picks that a record would name.

The engine asks nothing where there is one option, so only its journal shows every pick made.
"""

from dataclasses import dataclass

from simkit.rftg.catalog import KIND_NAMES, SEARCHES
from simkit.rftg.kernel.gambling import can_ante
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.options import argument_of
from simkit.rftg.kernel.parts import ANY_KIND, Effect, Power, Timing, Trait
from simkit.rftg.kernel.rules import has_trait
from simkit.rftg.kernel.table import Step
from tests.conformance.picks import ANY, BONUS, OORT, Pick

UNLOGGED = {"action", "prestige_action", "decline", "stop", "kind", "number", "ante"}
"""The kinds of pick that leave no event, and so count as made when they are taken."""

_PLAIN_EVENTS = {
    Event.KEPT: "keep",
    Event.PAID: "pay",
    Event.SAVED: "save",
    Event.SOLD: "sell",
    Event.DECLARED: "target",
}
_USES = {
    Effect.TAKEOVER: "attack",
    Effect.DRAW_IF_LUCKY: "gamble",
    Effect.ANTE: "gamble",
}
_METHODS = {
    Effect.PAY_FOR_MILITARY: "pay",
    Effect.CONQUER_PEACEFUL: "conquer",
    Effect.REPLACE: "replace",
    Effect.FREE_CARD: "pay",
    Effect.FLIP_WORLD: "flip",
}
_EXTRA_WORLDS = (Effect.EXTRA_CARD, Effect.EXTRA_CONQUEST)
_OPTIONAL = {*_METHODS, *_EXTRA_WORLDS, Effect.TAKEOVER}


def _use(ruleset, number):
    """None for a power that the record does not list."""
    power = ruleset.rules.powers[number]
    name = ruleset.catalog.names[power.card] if power.card else BONUS
    consumes = power.timing == Timing.CONSUME
    if consumes and (power.effect == Effect.DISCARD_UP_TO or power.price.cards):
        return Pick("cash in", name)
    priced = power.price.asked and power.effect != Effect.STOP_TAKEOVER
    if consumes or priced or power.effect in _OPTIONAL:
        return Pick(_USES.get(power.effect, "use"), name)
    return None


def pick_for(state, decision, index):
    """The pick that an option stands for, or None if a record would not mention it."""
    option = decision.options[index]
    if option.kind in ("use", "bonus"):
        return _use(state._ruleset, argument_of(state._table.options[index]))
    if option.kind == "pass" and decision.kind == "search_match":
        return Pick("decline", decision.options[0].card)
    name = option.card or option.detail
    return Pick(option.kind, name) if name else None


@dataclass
class Witness:
    """Reads one step's journal as it grows."""

    phase: str
    events_read: int = 0
    power: Power | None = None
    """The one used last."""
    payer: str | None = None
    """The card whose Produce power has been paid for, until it has produced."""
    method: tuple[int, str] | None = None
    """A seat, and how a power lets it place the world of its action."""
    fighting: bool = False
    """Takeovers are being resolved, so a world that changes hands is nobody's pick."""
    only_ante: str | None = None

    def look_at_hand(self, state, seat):
        """Before a consume power is picked. An ante that is won leaves no event."""
        table, hand = state._table, state._table.players[seat].hand
        cards = (card for card in hand.cards[: hand.size] if can_ante(table, card))
        antes = set(state._ruleset.catalog.named(cards))
        self.only_ante = antes.pop() if len(antes) == 1 else None

    def new_picks(self, state):
        """Each seat and pick since the last call."""
        journal = state._journal
        entries = journal.events[self.events_read : journal.event_count]
        self.events_read = journal.event_count
        events = [(entry.event, entry.seat, entry.first) for entry in entries]
        for index, (event, seat, subject) in enumerate(events):
            # A good that goes with its world was not picked.
            lost = events[index + 1 : index + 2] == [(Event.LOST, seat, subject)]
            if not (event == Event.SPENT_GOOD and lost):
                for pick in self._picks(state, event, seat, subject):
                    yield seat, pick

    def _picks(self, state, event, seat, subject):
        names = state._ruleset.catalog.names
        if event in _PLAIN_EVENTS:
            return [Pick(_PLAIN_EVENTS[event], names[subject])]
        match event:
            case Event.DISCARDED:
                return [Pick("discard", names[subject], by=self.payer)]
            case Event.SPENT_GOOD:
                return [Pick("spend", names[subject])]
            case Event.SEARCHED:
                return [Pick("search", SEARCHES[subject])]
            case Event.USED:
                return self._used(state._ruleset, seat, subject)
            case Event.PLACED if not self.fighting:
                return self._placed(state, seat, subject)
            case Event.PRODUCED if self.phase == "produce":
                return self._produced(state, names[subject])
            case Event.LOST if self.power and self.power.effect == Effect.REPLACE:
                return [Pick("replace", names[subject])]
            case Event.LOST if self.power and self.power.price.this_card:
                return [Pick("give up", names[subject])]
            case Event.ATTACKED:
                self.fighting, self.power = True, None
        return []

    def _used(self, ruleset, seat, number):
        self.power, pick = ruleset.rules.powers[number], _use(ruleset, number)
        if pick is None:
            return []
        if self.power.effect in _METHODS:
            self.method = seat, _METHODS[self.power.effect]
        elif self.power.effect in _EXTRA_WORLDS:
            self.method = None
        if self.phase == "produce":
            self.payer = pick.name
        if self.power.effect == Effect.ANTE and self.only_ante:
            return [pick, Pick("ante", self.only_ante)]
        return [pick]

    def _placed(self, state, seat, card):
        military = has_trait(state._ruleset.rules, card, Trait.MILITARY)
        plain = "conquer" if military else "pay"
        how = self.method[1] if self.method and self.method[0] == seat else plain
        place = Pick("place", state._ruleset.catalog.names[card])
        return [place, Pick("how", how)] if self.phase.startswith("settle") else [place]

    def _produced(self, state, world):
        picks = [Pick("produce", world, by=self.payer)]
        self.payer = None
        if world == OORT and state._table.step != Step.GOOD_KIND:
            kinds = self.power.kinds
            picks.append(Pick("kind", ANY if kinds == ANY_KIND else KIND_NAMES[kinds]))
        return picks
