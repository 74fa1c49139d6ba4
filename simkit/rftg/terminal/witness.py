"""The latest events of a game, with other seats' cards only counted."""

from itertools import groupby

from simkit.core.base.witness import BaseWitness
from simkit.rftg.catalog import SEARCHES
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.table import Phase, Step
from simkit.rftg.lexicon import LEXICON
from simkit.rftg.narration import TITLES, WITH_CARDS, Entry, Narrator
from simkit.rftg.terminal.guide import actions_text

_FACE_DOWN = {
    *(Event.DREW, Event.EXPLORED, Event.OFFERED, Event.KEPT, Event.MIXED, Event.HELD),
    *(Event.DISCARDED, Event.PAID, Event.SAVED, Event.DRAFTED),
}
"""Only the seat itself sees their cards."""
_UNTOLD = (Event.HELD, Event.RESHUFFLED, Event.STANDING)
_SORTING = (Step.DISCARD, Step.HAND_LIMIT, Step.EXPLORE, Step.START_SAVE)
_IN_SECRET = (Step.START_WORLD, Step.ACTION, Step.DEVELOP, Step.SETTLE)
"""A rival's pick at one of these steps, or of `_SORTING`, shows nothing as it is made."""
_OF_THE_ROBOT = (Event.STACKED, Event.CREDIT, Event.ECONOMY)


def _robots_clause(event: int, change: int, total: int) -> str:
    if event == Event.STACKED:
        return f"draws {change} to its stack"
    track = "credit" if event == Event.CREDIT else "economy"
    return f"{'gains' if change > 0 else 'spends'} {abs(change)} {track} (now {total})"


class Witness(BaseWitness, Narrator):
    """The narrator, for a person in one seat."""

    first_phase: Phase | None = None

    def name(self, seat: int) -> str:
        return "The robot" if self.table.players[seat].robot else super().name(seat)

    def _picking(self, made: int) -> None:
        super()._picking(made)
        if made == self.since:
            self.entries, self.first_phase = [], self.phase
        if self.table.seat != self.seat:
            self.revealed |= self.table.step not in (*_SORTING, *_IN_SECRET)
        elif self.table.rules.choosers > 1:
            # Before its next decision, the seat sees what the others have placed or passed on.
            self.revealed |= self.table.step in (Step.DEVELOP, Step.SETTLE, Step.DRAFT)

    def _shows_something(self, entry: Entry) -> bool:
        event, seat = entry[:2]
        if seat == self.seat and event != Event.FLIPPED:
            salvaged = event == Event.KEPT and self.phase == Phase.ROUND_END
            return salvaged or event in (Event.DREW, Event.EXPLORED, Event.OFFERED)
        if seat == self.seat or self.table.players[seat].robot:
            return event in (Event.FLIPPED, Event.ROLLED)
        return event not in _FACE_DOWN and event not in _UNTOLD

    def _read_journal(self) -> None:
        if not self.listening:
            self.journal.event_count = 0
            return
        known = len(self.entries)
        super()._read_journal()
        self.revealed |= any(map(self._shows_something, self.entries[known:]))
        placing = Phase.DEVELOP <= self.phase <= Phase.SETTLE_2
        if placing and self.table.rules.choosers > 1 and self.phase != self.first_phase:
            self.revealed |= self.table.step not in (Step.DEVELOP, Step.SETTLE, Step.AT_START)

    def _told(self, seat: int, event: int, group: list[Entry]) -> list[str]:
        if event == Event.MIXED:
            return ["mixes them with the hand"]
        if event == Event.ACTIONS:
            return [f"chooses {actions_text(first, second)}" for _, _, first, second in group]
        if event == Event.SEARCHED:
            sought = SEARCHES[group[0][2]]
            return [f"searches for: {LEXICON.labels.get(sought, sought.replace('_', ' '))}"]
        if event == Event.CHIPS and self.table.players[seat].robot and self.phase == Phase.CONSUME:
            return [f"gains {entry[2]} VP for its economy" for entry in group]
        if event in _OF_THE_ROBOT:
            return [_robots_clause(event, change, total) for _, _, change, total in group]
        if event not in WITH_CARDS:
            return [self._clause(event, first, second) for _, _, first, second in group]
        verb = WITH_CARDS[Event(event)]
        # The next screen prints these cards in full, or they are of no more use.
        brief = event in (Event.EXPLORED, Event.DISCARDED) or self.phase == Phase.SETUP
        if event == Event.OFFERED:
            return [f"is dealt {LEXICON.start_world.counted(len(group))}"] * (len(group) > 1)
        if event in _FACE_DOWN and (seat != self.seat or brief):
            return [f"{verb} {LEXICON.card.counted(len(group))}"]
        return [f"{verb} {', '.join(self.ruleset.catalog.named(entry[2] for entry in group))}"]

    def _sentence(self, seat: int) -> str:
        own = (entry for entry in self.entries if entry[1] == seat and entry[0] not in _UNTOLD)
        groups = groupby(own, key=lambda entry: entry[0])
        clauses = (c for event, group in groups for c in self._told(seat, event, list(group)))
        return "; ".join(self.says(seat, clause) for clause in clauses)

    def flush(self) -> None:
        told = {seat: self._sentence(seat) for seat in range(self.table.rules.players)}
        title = TITLES.get(self.phase, self.phase.name.title())
        if self.phase == Phase.SELECT and all(e[0] != Event.ACTIONS for e in self.entries):
            title = "New round"
        over = self.table.option_count == 0 and Phase.EXPLORE <= self.phase <= Phase.PRODUCE
        if lines := [f"    {self.name(seat)} {text}." for seat, text in told.items() if text]:
            self.lines += [f"  {title}", *lines]
        elif over and self.phase != self.first_phase:
            self.lines.append(f"  {title}: nothing happens.")
        self.entries = []

    def _end_phase(self) -> None:
        if self.listening:
            self.flush()
            acting = Phase.DEVELOP <= self.phase <= Phase.PRODUCE
            self.revealed |= acting and self.table.rules.choosers > 1
        self.phase = Phase(self.table.phase)

    def follow(self, picks: bytes) -> bool:
        whole = super().follow(picks)
        self.lines = self.lines[self.since is None :]
        return whole
