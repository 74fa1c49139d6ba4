"""Seeded random cards, powers and positions for `plain_game`, in the manual's own words."""

from collections import Counter

from tests.rftg.powers import plain_parts as parts
from tests.rftg.powers.plain_game import NUMBERS, Game, Power, Price, Trigger
from tests.rftg.powers.plain_parts import KINDS, PHASE_OF, Card, Seat

KEYWORDS = ("Mystic", "Pirate", "Rebel", "Alien")
GOALS = ("Crown", "Sceptre")
DEEDS = ("gain", "lose", "discard", "draw and discard", "discard goods", "produce", "produce here")
COLUMNS_OF = {
    "see": ["explore"],
    "keep": ["explore"],
    "cost": ["develop", "settle"],
    "military": ["settle"],
    "draw more": ["trade"],
    "hand limit": ["other"],
    "consume": ["consume"],
    "bonus": ["bonus"],
    **dict.fromkeys(DEEDS, (*parts.PHASES, "other")),
}
EVENTS = {
    "placing": ("placing", "places", ["develop", "settle"]),
    "conquering": ("conquering", "conquers", ["settle"]),
    "paying": ("paying for", "pays for", ["settle"]),
    "selling": ("selling", "sells", ["trade", "consume"]),
    "consuming": ("consuming", "consumes", ["consume"]),
    "producing": ("producing", "produces", ["produce"]),
}


def plain_card(rng, name):
    type = rng.choice(["world", "military world", "development"])
    keywords = tuple(word for word in KEYWORDS if rng.random() < 0.3)
    card = Card(name, type, rng.randint(0, 6), rng.randint(-1, 4), keywords=keywords)
    if type != "development" and rng.random() < 0.85:
        card.kind, card.goods = rng.choice(KINDS), rng.choice(["production", "windfall"])
    return card


def plain_cards(rng, size=90):
    """Their powers are only those that the triggers and the counts need."""
    cards = [plain_card(rng, f"Plain {number}") for number in range(size)]
    for card in cards:
        if card.goods == "production":
            card.powers["produce"] = "produce here"
        if rng.random() < 0.35:
            card.military = rng.choice([-2, -1, 1, 2, 3])
            card.powers["settle"] = f"military {card.military:+}"
        elif rng.random() < 0.2:
            card.powers["settle"] = parts.BROKER
        if rng.random() < 0.15:
            card.powers["consume"] = parts.MARKET
    return cards


def goods_text(kinds):
    counts = Counter(kinds).items()
    return " + ".join(f"{n} {f'{kind} ' if kind else ''}good{'s' * (n > 1)}" for kind, n in counts)


def basket(rng, size):
    kinds = [rng.choice([*KINDS, None, None]) for _ in range(size)]
    return tuple(sorted(kinds, key=[*KINDS, None].index))


def price_text(price):
    discarded = ["this card" * price.this_card, f"{price.cards} card" * bool(price.cards)]
    spent = [goods_text(price.goods), f"{price.chips} chip" * bool(price.chips)]
    spent.append(f"{price.prestige} prestige" * bool(price.prestige))
    lists = {"discard": discarded, "spend": spent}
    return " and ".join(f"{v} {' + '.join(filter(None, of))}" for v, of in lists.items() if any(of))


class Inventor:
    """Makes conditions and what they are made of. `labels` names every part used."""

    def __init__(self, rng, on_a_card=True):
        self.rng, self.labels, self.on_a_card = rng, set(), on_a_card
        self.special_counts = []

    def chance(self, share):
        return self.rng.random() < share

    def noted(self, role, part):
        self.labels.add(f"{role}: {part.label}")
        return part

    def description(self, nouns=("world", "development", "card", "card")):
        rng, noun = self.rng, self.rng.choice(nouns)
        words = [*KEYWORDS, "Mystic/Rebel", "non-Pirate", "non-Alien", "2-cost", "6-cost"]
        if noun == "world":
            words += [*KINDS, "Rare/Genes", "non-Novelty", "military", "non-military", "windfall"]
        words = rng.sample(words, rng.choice([0, 1, 1]))
        free = not any(word.endswith("-cost") for word in words)
        tail = rng.choice(parts.tails(rng.randint(1, 4))) if free and self.chance(0.4) else None
        other = ["other"] * (self.on_a_card and self.chance(0.15))
        return parts.description(other + words, noun, tail)

    def count(self, own=False):
        rng, described = self.rng, self.description()
        members = [self.description() for _ in range(rng.choice([2, 2, 3]))]
        counts = parts.own_counts(described, members, rng.choice(KINDS))
        counts += counts[:1] * 5 + counts[1:2] + ([] if own else parts.TABLE_COUNTS)
        special = [count for count in self.special_counts if not own or count != parts.CHOOSERS]
        share = 0.2 if special == [parts.CHOOSERS] else 0.7
        count = self.noted(
            "count", rng.choice(special if special and self.chance(share) else counts)
        )
        if count.label == "cards":
            self.noted("description", described)
        if not own and count.label in parts.OTHERS_WORDS and self.chance(0.3):
            words = rng.choice(parts.OTHERS_WORDS[count.label])
            return self.noted("count", parts.summed(count, words))
        return count

    def clause(self):
        if self.chance(0.2):
            words = self.rng.choice(["the most", "the fewest"])
            return parts.leading(self.count(own=True), words)
        return self.rng.choice(parts.bounded(self.count(), self.rng.randint(1, 3)))

    def condition(self):
        sizes = self.rng.choice([[1]] * 6 + [[2], [1, 1], [2, 1], [1, 2], [2, 2]])
        clauses = [[self.clause() for _ in range(size)] for size in sizes]
        return self.noted("condition", parts.joined(clauses))


class PowerInventor(Inventor):
    """Makes one card with one power, and the phase in which to try it."""

    def __init__(self, rng, name):
        super().__init__(rng)
        effect = rng.choice([*COLUMNS_OF, *DEEDS, "cost", "military", "gain", "gain", "bonus"])
        column = rng.choice(COLUMNS_OF[effect])
        # Few powers would otherwise come late enough to count production or hand-limit discards.
        self.late = self.chance(0.08)
        if self.late:
            effect, column = "gain", rng.choice(["produce", "produce", "other"])
        self.power = power = Power(column, effect, labels=self.labels)
        self.card = card = plain_card(rng, name)
        card.cost = rng.randint(0, 2)
        if effect == "produce here":
            card.type, card.kind = "world", rng.choice(KINDS)
        card.goods = card.kind and "windfall"
        self.phase = {"trade": "consume", "bonus": "explore"}.get(power.column, power.column)
        if effect not in ("consume", "bonus", "produce here") and self.chance(0.35):
            power.who = rng.choice(["each rival", "each player"])
        self.add_trigger()
        self.add_price()
        self.add_effect()
        self.add_count_and_condition()
        self.labels |= {f"effect: {effect}", f"column: {power.column}", f"who: {power.who}"}
        card.powers[power.column] = power.text()

    def add_trigger(self):
        rng, power, column = self.rng, self.power, self.power.column
        events = [event for event, (*_, at) in EVENTS.items() if column in [*at, "other"]]
        events = ["start", "end", "arrival", *events, *events] + [None] * 2 * (column != "other")
        if power.effect not in DEEDS:
            in_time = power.effect in ("see", "keep", "military") and self.chance(0.2)
            events = ["start" if in_time else None]
        event = rng.choice(["end", None if column == "produce" else "end"] if self.late else events)
        if power.effect == "produce here" and column == "produce":
            event = event or "end"
        if column == "other":
            phases = {"start": "select", "end": "round_end", None: "round_end"}
            phase = rng.choice(EVENTS[event][2]) if event in EVENTS else phases.get(event)
            self.phase = "consume" if phase == "trade" else phase
        if event == "arrival":
            self.phase = "develop" if self.card.type == "development" else "settle"
            power.parts.append("after placing this card")
        elif event in ("start", "end"):
            power.parts.append(f"at the {event}")
        if event in EVENTS:
            self.add_event(event)
        elif event:
            power.trigger = Trigger(event)
        self.labels.add(f"trigger: {event}")

    def add_event(self, event):
        rng, (doing, does, _) = self.rng, EVENTS[event]
        trigger = self.power.trigger = Trigger(event, rng.choice(["you", "a rival", "any player"]))
        what = "military world"
        if event in ("placing", "conquering"):
            described = self.description(["development" if self.phase == "develop" else "world"])
            what, trigger.fits = described.spelled(), described.meaning
        elif event != "paying":
            kind = rng.choice([None, None, None, None, *KINDS])
            what = f"{kind} good" if kind else "good"
            trigger.fits = lambda card, _: kind in (None, card.kind)
        text = f"after {doing if trigger.actor == 'you' else f'{trigger.actor} {does}'} a {what}"
        if event in ("selling", "producing") and self.card.kind and self.chance(0.3):
            trigger.actor, trigger.fits = "you", lambda card, this: card is this
            text = (
                "after producing here"
                if event == "producing"
                else "after selling this world's good"
            )
            self.labels.add("trigger: this world")
        self.labels.add(f"actor: {trigger.actor}")
        self.power.parts.append(text)

    def add_price(self):
        rng, power = self.rng, self.power
        for_rivals = power.effect in ("cost", "draw more") and power.who != "you"
        drawback = power.effect in ("lose", "discard", "discard goods") and power.who == "you"
        if power.effect in ("consume", "bonus") or for_rivals or drawback or self.chance(0.65):
            return
        things = ["cards", "chips", "goods"] + ["prestige"] * (self.phase != "select")
        things += ["this_card"] * (not self.card.kind)
        power.price = Price()
        for thing in rng.sample(things, rng.choice([1, 1, 2])):
            size = 1 if thing == "this_card" else rng.choice([1, 1, 2])
            setattr(power.price, thing, basket(rng, size) if thing == "goods" else size)
            self.labels.add(f"price: {thing}")
        if self.chance(0.3):
            power.uses, power.limit = 2, ", up to 2 times"
            self.labels.add("limit: uses")
        self.labels.add(f"priced: {power.effect}")

    def reward(self, things, sign=1):
        things = [thing for thing in things if thing != "prestige" or self.phase != "select"]
        words = []
        for thing in self.rng.sample(things, self.rng.randint(1, min(2, len(things)))):
            setattr(self.power, thing, sign * (size := self.rng.randint(1, 2)))
            words.append(f"{size} {thing.replace('vp', 'VP')}")
        return " + ".join(words)

    def number_text(self):
        rng, power = self.rng, self.power
        helps = (power.price and power.who == "you") or self.chance(0.6)
        power.amount = rng.randint(1, 3) * (1 if bool(helps) != (power.effect == "cost") else -1)
        more = f"{abs(power.amount)} {'more' if power.amount > 0 else 'fewer'}"
        scoped = self.chance(0.4) and power.moment in ("standing", "selling")
        if scoped and power.effect in ("cost", "military"):
            described = self.description(["development" if self.phase == "develop" else "world"])
            power.fits, power.specialized = described.meaning, True
            power.parts.append(
                f"{'on' if power.effect == 'cost' else 'against'} a {described.spelled()}"
            )
            self.labels.add(f"scope: {power.effect}")
        elif scoped and power.effect == "draw more":
            kind = rng.choice(KINDS)
            power.fits = lambda card, _: card.kind == kind
            power.parts.append(f"for a {kind} good")
            self.labels.add("scope: draw more")
        if power.effect in ("see", "keep", "draw more"):
            return f"{power.effect.split()[0]}(s) {more}"
        return f"{'has ' * (power.who != 'you')}{power.effect} {power.amount:+}"

    def deed_text(self):
        rng, power = self.rng, self.power
        size, kind = rng.choice([1, 1, 2]), rng.choice([None, None, None, *KINDS])
        if power.effect == "gain":
            return f"gain(s) {self.reward(['vp', 'cards', 'prestige'])}"
        if power.effect == "lose":
            return f"lose(s) {self.reward(['vp', 'prestige'], -1)}"
        if power.effect == "discard":
            power.discards = size
            return f"discard(s) {size} cards"
        if power.effect == "draw and discard":
            power.cards, power.discards = size + 1, size
            return f"draw(s) {size + 1} and discard(s) {size}"
        power.amount = size
        if power.effect == "discard goods":
            power.fits = lambda card, _: kind in (None, card.kind)
            return f"discard(s) {goods_text([kind] * size)}"
        if power.effect == "produce here":
            power.amount, power.fits = 1, lambda card, this: card is this
            return "produce here"
        words = [kind] * bool(kind) + rng.choice([[], ["windfall"], ["production"]])
        described = parts.description(words, "world")
        power.fits = described.meaning
        return f"produce(s) on {'a' if size == 1 else size} {described.spelled(size > 1)}"

    def add_effect(self):
        rng, power = self.rng, self.power
        if power.effect == "bonus":
            power.vp, power.cap = rng.choice([-2, 1, 2, 3]), 100_000
            text = f"{'plus ' * self.chance(0.3)}{power.vp}"
        elif power.effect == "consume":
            power.goods = basket(rng, rng.randint(1, 3))
            text = f"{goods_text(power.goods)} for {self.reward(['vp', 'cards', 'prestige'])}"
            self.labels |= {"consume: mixed kinds"} if len(set(power.goods)) > 1 else set()
        else:
            text = self.number_text() if power.effect in NUMBERS else self.deed_text()
        own = power.who == "you"
        text = text.replace("(s)", "") if own else f"{power.who} {text.replace('(s)', 's')}"
        if power.price:
            noun = power.effect in ("cost", "military", "hand limit")
            joint = "so that" if not own else "for" if noun else "to"
            text = f"may {price_text(power.price)} {joint} {text}"
        power.opening = text

    def add_count_and_condition(self):
        rng, power = self.rng, self.power
        at_the_end = power.trigger and power.trigger.event == "end"
        in_a_phase = self.phase in PHASE_OF.values() and power.effect != "bonus"
        self.special_counts = [parts.CHOOSERS] * in_a_phase
        if at_the_end and self.phase == "produce":
            self.special_counts += parts.production_counts(rng.choice(KINDS)) * 3
        elif at_the_end and self.phase == "round_end":
            self.special_counts = [parts.DISCARD_COUNT]
        conditional = self.chance(0.4)
        counted = self.chance(0.5) or (power.effect == "bonus" and not conditional)
        if counted and power.effect != "produce here":
            power.count, power.every = self.count(), rng.choice([1, 1, 1, 2, 3])
            if (power.column, power.effect, power.moment) == ("produce", "gain", "turn"):
                self.labels -= {
                    label for label in self.labels if label.startswith(("count", "desc"))
                }
                power.count = self.noted("in turn", rng.choice(parts.production_counts("Rare")))
            every = f"{power.every} " * (power.every > 1)
            power.parts.append(f"per {every}{power.count.spelled(power.every > 1)}")
            self.labels |= {"count: rounded down"} if every else set()
            if not power.price and self.chance(0.3):
                power.cap, power.limit = 2, ", up to 2 times"
                self.labels.add("limit: count")
        if conditional and in_a_phase and self.chance(0.3):
            opening = f"{rng.choice(['if', 'unless'])} {rng.choice(['you', 'a rival'])} chose"
            action = rng.choice(["this phase"] * 4 + ["Explore", "Settle", "Consume", "Trade"])
            power.condition = self.noted("condition", parts.choice(opening, action))
            power.parts.append(power.condition.text)
        elif conditional:
            power.condition = self.condition()
            power.parts.append(f"with {power.condition.text}")
        power.reads_actions = " chose " in power.text()


def random_seats(rng, cards, phase):
    """Two to four. There is no prestige at the start of a round, where its leader would gain."""
    deck, seats = iter(rng.sample(cards, len(cards))), []
    own = [action for action, selected in PHASE_OF.items() if selected == phase]
    for _ in range(rng.randint(2, 4)):
        tableau = [next(deck) for _ in range(rng.randint(1, 7))]
        seat = Seat(
            tableau=tableau,
            goods={card for card in tableau if card.kind and rng.random() < 0.6},
            hand=[next(deck) for _ in range(rng.randint(0, 14 if phase == "round_end" else 7))],
            chips=rng.randint(0, 4),
            prestige=0 if phase == "select" else rng.randint(0, 3),
            action=None if phase == "select" else rng.choice([*PHASE_OF, *own * 5]),
            goals=[goal for goal in GOALS if rng.random() < 0.3],
        )
        seats.append(seat)
    if own:
        rng.choice(seats).action = rng.choice(own)
    return seats


def random_game(rng, cards, inventor):
    seats = random_seats(rng, cards, inventor.phase)
    owner, card, power = rng.choice(seats), inventor.card, inventor.power
    if power.moment == "arrival":
        owner.hand.insert(0, card)
    else:
        owner.tableau.insert(rng.randint(0, len(owner.tableau)), card)
        owner.goods |= {card} if card.kind and rng.random() < 0.5 else set()
    first_seat = rng.randrange(len(seats))
    return Game(seats, owner, card, power, inventor.phase, rng.randint(1, 4), first_seat)
