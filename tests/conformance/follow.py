"""Plays a step by its seats' scripts: every recorded pick must be made, and no other.

The only guesses are in Produce, where the record leaves out the order of the powers, and which free
power filled which windfall world. Anywhere else, a step has one line of play.
"""

from copy import copy

from tests.conformance.picks import ANY
from tests.conformance.witness import UNLOGGED, Witness, pick_for

DECLINING = ("pass", "buy", "conquer")


class OffScriptError(Exception):
    """The engine and the record have parted. The argument is a table of differences."""


def _agree(pick, recorded):
    names = pick.name, recorded.name
    return pick.kind == recorded.kind and (names[0] == names[1] or ANY in names)


class Line:
    """One line of play: a state, and what is left of each seat's script."""

    def __init__(self, state, scripts, phase):
        self.state, self.scripts, self.witness = state, list(scripts), Witness(phase)
        self.legal, self.placed = {}, {}

    def branch(self):
        line = copy(self)
        line.state, line.witness = self.state.copy(), copy(self.witness)
        line.scripts = list(self.scripts)
        return line

    def _due(self, seat):
        return self.scripts[seat][0] if self.scripts[seat] else ()

    def _strike_off(self, seat, pick):
        due = self._due(seat)
        for index, recorded in enumerate(due):
            if _agree(pick, recorded) and pick.by == recorded.by:
                rest, later = due[:index] + due[index + 1 :], self.scripts[seat][1:]
                self.scripts[seat] = (rest, *later) if rest else later
                return
        raise OffScriptError({(seat, "pick not recorded"): (pick, due)})

    def catch_up(self):
        """Strike off the picks that the journal shows, and return the next decision."""
        for seat, pick in self.witness.new_picks(self.state):
            self._strike_off(seat, pick)
        decision = self.state.decision()
        # Seats produce in turn, so a wrong guess shows before the next seat's are made.
        done = len(self.scripts) if decision is None else decision.seat * self.is_producing
        unused = {
            (seat, "unused picks"): (None, [pick for group in script for pick in group])
            for seat, script in enumerate(self.scripts[:done])
            if script
        }
        if unused:
            raise OffScriptError(unused)
        return decision

    @property
    def is_producing(self):
        return self.witness.phase == "produce"

    def candidates(self, decision):
        """The places of the options that agree with the record. Only Produce can have several."""
        moment = decision.kind
        if moment == "defend":
            moment += f" {self.state._table.takeovers_resolved}"
        picks = [pick_for(self.state, decision, index) for index in range(len(decision.options))]
        found = [
            index
            for recorded in self._due(decision.seat)
            if moment in recorded.at and recorded.by == self.witness.payer
            for index, pick in enumerate(picks)
            if pick and _agree(pick, recorded)
        ]
        if moment == "produce":
            found += [index for index, pick in enumerate(picks) if pick is None]
        elif not found:
            options = enumerate(decision.options)
            found = [index for index, option in options if option.kind in DECLINING]
        if not found:
            stuck = list(map(str, decision.options)), self._due(decision.seat)
            raise OffScriptError({(decision.seat, f"no {decision.kind} pick"): stuck})
        return list(dict.fromkeys(found)) if self.is_producing else found[:1]

    def take(self, decision, index):
        seat, pick = decision.seat, pick_for(self.state, decision, index)
        if decision.kind in ("develop", "settle"):
            self.legal[seat] = sorted(option.card for option in decision.options if option.card)
            self.placed[seat] = decision.options[index].card
        if pick and pick.kind == "gamble":
            self.witness.look_at_hand(self.state, seat)
        if pick and pick.kind in UNLOGGED:
            self._strike_off(seat, pick)
        self.state._take(index)

    def signature(self, decision):
        """Equal for two orders of Produce powers that leave the same to play for."""
        table, journal = self.state._table, self.state._journal
        seats = range(len(self.scripts))
        return (
            decision,
            table.task.slot if decision.kind != "produce" else None,
            bytes(table.players[decision.seat].uses_left),
            tuple(self.scripts),
            tuple((journal.scripts[s].drawn, table.players[s].hand.size) for s in seats),
            tuple(bytes(table.players[seat].produced) for seat in seats),
            self.state.supply_size,
        )


def endings(line, tally, tried=None):
    """Each way that the step can end: how it left the script, if it did, and its line of play."""
    tried = set() if tried is None else tried
    try:
        while decision := line.catch_up():
            candidates = line.candidates(decision)
            if len(candidates) > 1:
                break
            line.take(decision, candidates[0])
    except OffScriptError as error:
        yield error.args[0], line
        return
    if decision is None:
        yield {}, line
    elif (signature := line.signature(decision)) not in tried:
        tried.add(signature)
        tally["guesses"] += 1
        for index in candidates:
            branch = line.branch()
            branch.take(decision, index)
            yield from endings(branch, tally, tried)
            tally["guesses taken back"] += 1
