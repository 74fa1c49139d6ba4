"""Putting a power's parts together: which go with which, and what they come to in the engine."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from simkit.core.errors import InputError
from simkit.core.pieces.language import Power
from simkit.rftg.kernel.parts import (
    ANY_KIND,
    MAX_TIMES,
    Effect,
    Flag,
    Measure,
    Moment,
    Timing,
    Trait,
    Trigger,
    Who,
)
from simkit.rftg.kernel.table import Phase, phase_timing
from simkit.rftg.powers.descriptions import Selection
from simkit.rftg.powers.tallies import THIS_PHASE, Tally
from simkit.rftg.powers.wordings import Sort

MAX_SCORED = 100_000
"""What a bonus's count stops at, which keeps a score within the engine's integers."""
OWN_CARD = Trigger.ARRIVAL | Trigger.SETUP
_BOUNDS = Trigger.START | Trigger.END
_PRODUCTION = (Effect.PRODUCE_HERE, Effect.PRODUCE_ON)
_FURTHER = (
    Effect.TEMPORARY_MILITARY,
    Effect.EXTRA_CARD,
    Effect.EXTRA_CONQUEST,
    Effect.FREE_CARD,
    Effect.FLIP_WORLD,
    Effect.REPLACE,
    Effect.TAKEOVER,
)
_NOUN_OF = {Timing.DEVELOP: Trait.DEVELOPMENT, Timing.SETTLE: Trait.WORLD}


def tallies_of(fields: Mapping[str, Any]) -> list[Tally]:
    """Everything that a power counts or tests."""
    clauses = fields["condition"].clauses if "condition" in fields else []
    counted = [fields["count"]] if "count" in fields else []
    return counted + [clause.tally for clause in clauses]


def selections_of(power: Power) -> list[Selection]:
    """Each description of cards in a power."""
    direct = [value for value in power.fields.values() if isinstance(value, Selection)]
    return direct + [subject for tally in tallies_of(power.fields) for subject in tally.subjects]


def _refuse_if(wrong: object, problem: str) -> None:
    if wrong:
        raise InputError(problem)


@dataclass
class Assembly:
    """One power's parts, on their way to being the fields of the kernel's `Power`."""

    timing: Timing
    effect: Effect
    sort: Sort
    may: bool
    fields: dict[str, Any]

    @property
    def trigger(self) -> int:
        """What sets it off, if anything."""
        return int(self.fields.get("trigger", Trigger.NONE))

    @property
    def own(self) -> bool:
        """Whether it is for its owner alone."""
        return bool(self.fields["targets"] == Who.YOU)

    @property
    def is_loss(self) -> bool:
        """Whether it takes VP or prestige away."""
        return bool(self.fields.get("vp", 0) < 0 or self.fields.get("prestige", 0) < 0)

    @property
    def tallies(self) -> list[Tally]:
        """What it counts or tests."""
        return tallies_of(self.fields)

    def finish(self) -> tuple[Effect, dict[str, Any]]:
        """The effect and the fields, or an `InputError` if the parts make no sense together."""
        self._check_parts()
        self._read_limit()
        if self.sort == Sort.NUMBER:
            self._settle_number()
        elif self.sort == Sort.DEED and not self.trigger:
            self._time_deed()
        elif self.sort == Sort.POINTS:
            self._settle_points()
        self._check_tallies()
        self._check_cards()
        self._schedule()
        self._derive_flags()
        return self.effect, self.fields

    def _flag(self, flag: Flag, wanted: object = True) -> None:
        self.fields["flags"] |= flag if wanted else 0

    def _check_parts(self) -> None:
        sort, fields = self.sort, self.fields
        free = sort in (Sort.NUMBER, Sort.DEED)
        _refuse_if(sort == Sort.OPTION and not self.may, "this power begins with 'may'")
        _refuse_if(self.may and not free and sort != Sort.OPTION, "it takes no 'may' and no price")
        _refuse_if(self.trigger and not free, "its timing is fixed")
        _refuse_if(not self.own and not free, "it can only be for you")
        here = self.effect in (Effect.PRODUCE_HERE, Effect.GATHER_GOODS)
        _refuse_if(not self.own and (here or fields["flags"] & Flag.HERE), "this world is yours")
        gathers = self.effect == Effect.GATHER_GOODS
        _refuse_if(gathers and fields["kinds"].bit_count() > 1, "a world gathers only one kind")
        countless = here or sort in (Sort.OPTION, Sort.RULE, Sort.FIXED)
        _refuse_if(
            fields.pop("counted", False) and countless, "it has no number for a count to scale"
        )
        fields.pop("scoped", None)
        _refuse_if("condition" in fields and sort == Sort.FIXED, "it takes no condition")

    def _read_limit(self) -> None:
        fields, limit = self.fields, self.fields.pop("times", None)
        repeats = self.may or (self.sort == Sort.CONSUMPTION and "count" not in fields)
        _refuse_if(
            limit and not repeats and "count" not in fields, "a limit needs 'may' or a count"
        )
        most = MAX_SCORED if self.timing == Timing.BONUS else MAX_TIMES
        fields["times"], fields["most"] = (limit or 1, most) if repeats else (1, limit or most)

    def _settle_number(self) -> None:
        """With a price or a trigger, a number no longer stands for the whole phase."""
        fields, effect = self.fields, self.effect
        _refuse_if(self.may and "price" not in fields, "'may' needs a price here")
        specialized = effect == Effect.MILITARY and "subject" in fields
        bought = self.may and self.own and not self.trigger
        _refuse_if(bought and fields["amount"] <= 0, "nobody would pay for a drawback")
        if bought and effect == Effect.DISCOUNT:
            self.effect = Effect.PRICED_DISCOUNT
        elif bought and effect == Effect.MILITARY:
            self.effect = Effect.TEMPORARY_MILITARY
            self._flag(Flag.SPECIALIZED, specialized)
        elif bought and effect == Effect.TRADE_MORE:
            kinds, here = fields.pop("kinds") % ANY_KIND, bool(fields["flags"] & Flag.HERE)
            self.effect, fields["cause"] = Effect.GAIN, Selection(kinds=kinds, here=here)
            fields |= {"trigger": Trigger.SELLING, "cards": fields.pop("amount")}
        elif self.may or self.trigger:
            self._settle_boost(specialized)
        else:
            chosen = any(tally.measure == Measure.CHOSE for tally in self.tallies)
            if effect == Effect.MILITARY and (specialized or chosen):
                self.effect = Effect.MILITARY_AGAINST
            self._flag(Flag.IMPOSED, not self.own)

    def _settle_boost(self, specialized: bool) -> None:
        effect, trigger = self.effect, self.trigger or Trigger.START
        possible = effect in (Effect.SEE_MORE, Effect.KEEP_MORE, Effect.MILITARY, Effect.HAND_LIMIT)
        in_time = trigger == Trigger.START
        if effect == Effect.HAND_LIMIT:
            in_time, self.fields["phases"] = not self.trigger, 1 << Phase.ROUND_END
        elif effect == Effect.MILITARY and self.own and self.fields["actors"] == Who.YOU:
            in_time = trigger != Trigger.END
        if not possible or specialized or not in_time:
            _refuse_if(
                self.trigger, "this number stands for the whole phase, so it takes no trigger"
            )
            raise InputError("this number cannot have a price here")
        self.effect = Effect.BOOST
        self.fields |= {"boosted": effect, "trigger": trigger}

    def _time_deed(self) -> None:
        """Only Consume and Produce have a turn in which the player does such things."""
        fields, timing = self.fields, self.timing
        gain = self.effect == Effect.GAIN and self.own
        late = [tally for tally in self.tallies if tally.reads_production]
        discards = any(tally.measure == Measure.HAND_LIMIT_DISCARDS for tally in self.tallies)
        if timing == Timing.OTHER and discards:
            fields["trigger"] = Trigger.END
        elif timing == Timing.OTHER:
            raise InputError("say when: 'after placing this card', or 'at the start of the round'")
        elif timing <= Timing.SETTLE:
            fields["trigger"] = Trigger.START
        elif timing == Timing.TRADE:
            fields["trigger"] = Trigger.SELLING
        elif timing == Timing.CONSUME:
            fields["trigger"] = Trigger.NONE if gain else Trigger.END
        elif gain and not self.may and not self.is_loss and not fields.get("discards"):
            counts_goods = late == [fields.get("count")] and late[0].whose == Who.YOU
            self._flag(Flag.COUNTS_GOODS, counts_goods)
            fields["trigger"] = Trigger.END if late and not counts_goods else Trigger.NONE
        else:
            several = self.may and ("count" in fields or fields.get("amount", 1) > 1)
            in_turn = self.effect in _PRODUCTION and self.own and not several and not late
            fields["trigger"] = Trigger.NONE if in_turn else Trigger.END

    def _settle_points(self) -> None:
        fields, count = self.fields, self.fields.get("count")
        _refuse_if(not self.tallies, "points that never vary go in the column 'vp'")
        plain = "condition" not in fields and fields["every"] == 1 and fields["most"] == MAX_SCORED
        own_cards = count and count.measure == Measure.CARDS and count.whose == Who.YOU
        if self.effect == Effect.SCORE_PER_CARD and plain and own_cards:
            fields["subject"] = fields.pop("count").subjects[0]
        else:
            self.effect = Effect.SCORE

    def _check_tallies(self) -> None:
        timing, ends = self.timing, self.trigger == Trigger.END
        for tally in self.tallies:
            if tally.reads_production:
                counted = ends or self.fields["flags"] & Flag.COUNTS_GOODS
                _refuse_if(
                    timing != Timing.PRODUCE or not counted,
                    "goods produced are counted only under 'produce', with no other trigger",
                )
            if tally.measure == Measure.CHOSE and timing >= Timing.OTHER:
                in_a_phase = self.trigger & ~(_BOUNDS | Trigger.SETUP)
                after_choosing = ends or Effect.HAND_LIMIT in (
                    self.effect,
                    self.fields.get("boosted"),
                )
                known = in_a_phase or (after_choosing and tally.actions != THIS_PHASE)
                _refuse_if(not known, "nobody has chosen such a phase at that moment")

    def _check_cards(self) -> None:
        """A world is never placed in Develop, nor a development in Settle."""
        other_noun = sum(_NOUN_OF.values()) - _NOUN_OF.get(self.timing, sum(_NOUN_OF.values()))
        # The plainest triggers have always loaded under either column.
        plainest = self.effect == Effect.GAIN and self.own and self.fields["actors"] == Who.YOU
        checked = ["cause"] * (not plainest or self.trigger != Trigger.PLACING)
        checked += ["subject"] * (self.effect in (Effect.EXTRA_CARD, Effect.FREE_CARD))
        for key in checked:
            _refuse_if(
                self.fields.get(key, Selection()).need & other_noun,
                "no such card is placed in this phase",
            )

    def _schedule(self) -> None:
        fields, trigger = self.fields, self.trigger
        several = self.effect == Effect.PRODUCE_ON and not trigger and not self.may
        fields["uses"] = fields["times"] * (fields.get("amount", 1) if several else 1)
        if not trigger:
            fields["uses"] *= self.may or self.timing >= Timing.CONSUME
            return
        touches_rivals = not self.own or fields["actors"] != Who.YOU
        if trigger == Trigger.START:
            fields["moment"] = Moment.START
        elif trigger == Trigger.END or touches_rivals:
            fields["moment"], fields["uses"] = Moment.END, 0
        else:
            at_once = self.effect == Effect.GAIN and not self.may and not self.is_loss
            fields["moment"], fields["uses"] = Moment.AT_ONCE if at_once else Moment.NEXT, 0
        fields.setdefault("phases", sum(1 << phase for phase in self._phases()))
        if trigger & OWN_CARD:
            fields["timing"] = Timing.OTHER

    def _phases(self) -> list[Phase]:
        if self.timing == Timing.OTHER and self.trigger & _BOUNDS:
            return [Phase.SELECT if self.trigger == Trigger.START else Phase.ROUND_END]
        if self.timing == Timing.OTHER or self.trigger & OWN_CARD:
            return list(Phase)
        timing = Timing.CONSUME if self.timing == Timing.TRADE else self.timing
        return [phase for phase in Phase if phase_timing(phase) == timing]

    def _derive_flags(self) -> None:
        tallies, fields = self.tallies, self.fields
        live = self.trigger & (Trigger.END | OWN_CARD)
        self._flag(Flag.MAY, self.may and self.sort != Sort.OPTION)
        self._flag(Flag.LIVE if live else Flag.SCALED, tallies and self.timing != Timing.BONUS)
        self._flag(Flag.READS_MILITARY, any(tally.reads_military for tally in tallies))
        by_kind = [t for t in tallies if t.kinds != ANY_KIND or t.measure == Measure.KINDS_PRODUCED]
        self._flag(Flag.ASKS_KIND, live and any(tally.reads_production for tally in by_kind))
        named_kind = fields.get("cause", Selection()).kinds
        self._flag(Flag.ASKS_KIND, self.trigger == Trigger.PRODUCING and named_kind)
        self._flag(Flag.FURTHER, self.effect in _FURTHER)
        if self.effect == Effect.EXTRA_CARD and "price" not in fields:
            self._flag(Flag.IN_TAKEOVER, fields["subject"] == Selection(Trait.WORLD))
