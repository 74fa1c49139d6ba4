"""What a review says of one piece, in plain words."""

import polars as pl

from simkit.core.lexicon import Lexicon
from simkit.lab.review.assessment import Assessment, Edit
from simkit.lab.review.edits import COST, VP
from simkit.lab.review.readings import Estimate, Reading
from simkit.lab.review.subjects import Role
from simkit.lab.review.verdicts import DEAD, IN_RANGE, TOO_STRONG, UNCLEAR
from simkit.report.parts.words import listed
from simkit.report.review.terms import terms_of

MOST_NAMED = 3
SMALL_CHANGE = 0.015


def signed(value: float) -> str:
    """In points, such as `+2.5`."""
    return f"{100 * value:+z.1f}"


def _points(value: float) -> str:
    return f"{100 * abs(value):.1f} points"


def rate(value: float) -> str:
    """A small one keeps a decimal."""
    return f"{value:.1%}" if value < 0.0995 else f"{value:.0%}"


def cost_range(costs: range) -> str:
    """Such as `2 to 4`."""
    return " to ".join(map(str, dict.fromkeys([*costs[:1], *costs[-1:]])))


def _styles(names: list[str]) -> str:
    return f"the {listed(names)} style{'s' * (len(names) > 1)}"


def _change(change: Estimate) -> str:
    if change.low <= 0 <= change.high:
        is_small = change.half_width < SMALL_CHANGE
        return "does too little to see" if is_small else "could not be measured in these games"
    return f"{'adds' if change.value > 0 else 'takes off'} {_points(change.value)}"


class Sentences:
    """Each method gives a paragraph, which is empty if it has nothing to say."""

    def __init__(self, assessment: Assessment, lexicon: Lexicon) -> None:
        self.one, self.name, self.verdict = assessment, assessment.piece.name, assessment.verdict
        self.reading, self.standard = assessment.reading, assessment.standard
        self._seems = "looks" if self.verdict == UNCLEAR else "is"
        self.terms = terms_of(assessment, lexicon)
        self.cost = lexicon.card_types.get(assessment.piece.row.get("type", ""), COST)

    def _effect(self, strength: Estimate) -> str:
        if not self.terms.effect:
            return f"It decides the winner of {rate(strength.value)} of its games"
        verb = "raises" if strength.value >= 0 else "lowers"
        return self.terms.effect.format(
            f"{verb} a player's chance of winning by {_points(strength.value)}"
        )

    def _rank(self) -> str:
        percentile, peers = self.one.percentile or 0, f"published {self.terms.peers}"
        if percentile in (0, 100):
            return f"{'stronger' if percentile else 'weaker'} than every {peers}"
        side, share = ("stronger", percentile) if percentile >= 50 else ("weaker", 100 - percentile)
        return f"{side} than {share:.0f}% of the published {self.terms.peers.plural}"

    def _use(self, use: Estimate) -> str:
        by = "by" if self.one.piece.role != Role.GOAL else "in"
        return f"{self.terms.used} {by} {rate(use.value)} of {self.terms.chances}"

    def _doubt(self) -> str:
        standard, reading = self.standard, self.reading
        if reading.strength is None:
            return "Too few finished games had it in play to measure it"
        if standard is None:
            return f"Too few published {self.terms.peers.plural} were in play to judge it by"
        if standard.is_too_strong(reading) is None:
            return "It would take more --games to tell whether it is too strong"
        return "It would take more --games to tell whether it is dead"

    def _rescue(self) -> str:
        """If a style is all that keeps it from being dead, or fails to."""
        standard, styles = self.standard, self.one.styles
        if standard is None or not standard.uses or standard.is_dead([self.reading]) is False:
            return ""
        uses = {name: one.use.value for name, one in styles.items() if one.use}
        if saving := [name for name in uses if standard.is_dead([styles[name]]) is False]:
            best = max(saving, key=uses.__getitem__)
            return (
                f" But the {best} style plays it {rate(uses[best])} of the time, so it is not dead."
            )
        keen = [name for name, use in uses.items() if use >= standard.least_use]
        if not keen or self.verdict != DEAD:
            return ""
        return f" Under {_styles(keen)} it is placed more, but so is any card of its sort."

    def in_brief(self) -> str:
        """Why it has its verdict."""
        strength, use = self.reading.strength, self.reading.use
        if self.verdict == DEAD and use:
            return f"It is {self._use(use)}."
        if strength is None or self.standard is None:
            return f"{self._doubt()}."
        told = f"{self._effect(strength)}. That {self._seems} {self._rank()}."
        if self.verdict == IN_RANGE and use:
            return f"It is {self._use(use)}.{self._rescue()} {told}"
        return told + f" {self._doubt()}." * (self.verdict == UNCLEAR)

    def headline(self) -> str:
        """Its name, its verdict and why."""
        return f"{self.name} is {self.verdict}. {self.in_brief()}"

    def strength(self) -> str:
        """With the range that the published ones set."""
        standard, strength, before = self.standard, self.reading.strength, self.one.before
        if standard is None or strength is None:
            return f"{self._doubt()}."
        best = max(standard.strengths, key=standard.strengths.__getitem__)
        text = f"{self._effect(strength)}. That {self._seems} {self._rank()}."
        if aside := self.one.judged_without:
            named = listed(aside[:MOST_NAMED], len(aside))
            text += f" It was judged without {named}, which would have made it look weaker."
        if before and before.strength:
            over = ", which is over the limit too" * (before.strength.value > standard.top.value)
            text += f" Before your change its effect was {signed(before.strength.value)}{over}."
        if self.verdict == DEAD and standard.uses:
            return text
        text += f" A {self.terms.noun} is too strong above {signed(standard.top.value)}"
        if standard.strengths[best] > standard.top.value:
            text += f"; the strongest, {best}, is at {signed(standard.strengths[best])}."
        else:
            text += f", where {best} is."
        if not standard.uses:
            text += f" It is dead below {signed(standard.bottom.value)}, where the weakest are."
        return text + f" {self._doubt()}." * (self.verdict == UNCLEAR)

    def use(self) -> str:
        """How often and when it is played, and what it is like."""
        use, number, parts = self.reading.use, self.reading.round, []
        if use:
            when = f", on average in round {number:.0f}" if number else ""
            parts.append(f"It is {self._use(use)}{when}.")
        if use and self.standard and self.standard.uses:
            usual = rate(sum(self.standard.uses.values()) / len(self.standard.uses))
            least = rate(self.standard.least_use)
            parts.append(f"The usual share is {usual}, and under {least} is dead.{self._rescue()}")
        if self.one.like:
            parts.append(f"It reads most like {listed(self.one.like)}.")
        return " ".join(parts)

    def _outcome(self, strength: Estimate | None, use: float | None) -> str:
        parts = [f"its effect is then {signed(strength.value)}"] if strength else []
        parts += [] if use is None else [f"it is {self.terms.used} {rate(use)} of the time"]
        return " and ".join(parts) or "nothing could be measured"

    def _fresh(self, fresh: Reading) -> str:
        return self._outcome(fresh.strength, fresh.use and fresh.use.value)

    def suggestion(self) -> str:
        """The edit, and what fresh games showed."""
        edit = self.one.suggestion
        if edit is None or edit.fresh is None:
            none = "No edit was found that surely mends it. More --games may find one."
            return none * (self.verdict in (TOO_STRONG, DEAD))
        if edit.confirmed:
            return f"To mend it, {edit.words}. On fresh games {self._fresh(edit.fresh)}: in range."
        return (
            f"The nearest edit found is to {edit.words}. On fresh games {self._fresh(edit.fresh)},"
            " but they are too few, or it is too near a limit, to confirm that it is in range."
        )

    def alternatives(self) -> list[str]:
        """A paragraph for each."""
        return [f"Or {edit.words}. {self._foreseen(edit)}." for edit in self.one.alternatives]

    def _foreseen(self, edit: Edit) -> str:
        if edit.fresh:
            return f"On fresh games {self._fresh(edit.fresh)}"
        return f"By a forecast, {self._outcome(edit.forecast.strength, edit.forecast.use)}"

    def fair_price(self) -> str:
        """What it should cost."""
        fair, prices = self.one.fair_costs, self.one.prices
        if fair:
            return f"With nothing else changed, a fair {self.cost} is {cost_range(fair)}."
        if len(prices) < 2 or self.verdict == UNCLEAR:
            return ""
        tried = cost_range(range(prices[0].cost, prices[-1].cost + 1))
        return f"No {self.cost} from {tried} puts it safely in range by itself."

    def price(self) -> str:
        """With what a step of cost and of VP does."""
        parts = list(filter(None, [self.fair_price()]))
        for column, name in ((COST, self.cost), (VP, "VP")):
            steps = [
                f"{'raising' if step > 0 else 'lowering'} it by 1 {_change(edit.forecast.change)}"
                for (of, step), edit in self.one.steps.items()
                if of == column
            ]
            text = ", and ".join(steps).replace(" it ", f" its {name} ", 1)
            parts += [f"{text[:1].upper()}{text[1:]}."] * bool(steps)
        return " ".join(parts)

    def powers(self) -> str:
        """What each is worth, the most first."""
        ranked = sorted(self.one.powers.items(), key=lambda entry: entry[1].change.value)
        parts = [f"Taking away '{power}' {_change(without.change)}." for power, without in ranked]
        return " ".join(parts)

    def _holding(self) -> list[str]:
        standard, styles = self.standard, self.one.styles
        if standard is None or self.verdict == UNCLEAR:
            return []
        if self.verdict == DEAD:
            agrees = {name: standard.is_dead([one]) for name, one in styles.items()}
        else:
            found = {name: standard.is_too_strong(one) for name, one in styles.items()}
            wanted = self.verdict == TOO_STRONG
            agrees = {
                name: None if is_so is None else is_so == wanted for name, is_so in found.items()
            }
        other = {TOO_STRONG: "it is not too strong", IN_RANGE: "it is too strong"}
        forms = {
            True: "The verdict holds under {}.",
            False: f"But under {{}} {other.get(self.verdict, 'it is not dead')}.",
            None: "Under {} it is too close to tell.",
        }
        groups = {
            form: [name for name in styles if agrees[name] is key] for key, form in forms.items()
        }
        return [form.format(_styles(names)) for form, names in groups.items() if names]

    def styles(self) -> str:
        """Whether the verdict holds under each, and which of them want the piece."""
        parts, use = self._holding(), self.reading.use
        uses = {name: one.use for name, one in self.one.styles.items() if one.use}
        keen = {name: own for name, own in uses.items() if use and own.low > use.high}
        if keen and use and self.verdict != DEAD:
            rates = listed([rate(own.value) for own in keen.values()])
            parts.append(
                f"It is wanted by {_styles([*keen])}: {self.terms.used} {rates} of the time,"
                f" against {rate(use.value)}."
            )
        elif uses and self.verdict != DEAD:
            parts.append("No style wants it more than plain play does.")
        return " ".join(parts)

    def partners(self, table: pl.DataFrame | None) -> str:
        """From the table `partners`."""
        if table is None or self.one.piece.role == Role.GOAL or self.verdict == DEAD:
            return ""
        rows = table.filter(card=self.name).head(MOST_NAMED).to_dicts()
        if not rows:
            return "It has no partner that luck could not explain."
        first = rows[0]
        held = first["partner"] if first["placed"] == self.name else "it"
        return (
            f"It goes best with {listed([row['partner'] for row in rows])}. With {held} in play,"
            f" a player places {'it' if held != 'it' else first['partner']}"
            f" {rate(first['rate_with'])} of the time, and otherwise {rate(first['rate_without'])}."
        )
