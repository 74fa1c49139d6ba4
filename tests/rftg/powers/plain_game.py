"""One phase with one composed power, played as the manual says, without simkit.

Every choice is fixed: place the first card in hand that can be placed, use the power whenever it is
offered, take the first world in the tableau, and discard from the end of the hand.
"""

from dataclasses import dataclass, field, replace

from tests.rftg.powers.plain_parts import BROKER, KINDS, MARKET, Part

NUMBERS = ("see", "keep", "cost", "military", "draw more", "hand limit")


@dataclass
class Price:
    this_card: bool = False
    cards: int = 0
    chips: int = 0
    prestige: int = 0
    goods: tuple = ()
    """A kind for each, and then `None` for each of any kind."""


@dataclass
class Trigger:
    event: str
    actor: str = "you"
    fits: object = lambda card, this: True


@dataclass
class Power:
    column: str
    effect: str
    amount: int = 0
    vp: int = 0
    cards: int = 0
    prestige: int = 0
    discards: int = 0
    goods: tuple = ()
    fits: object = lambda card, this: True
    specialized: bool = False
    who: str = "you"
    price: Price | None = None
    uses: int = 1
    count: Part | None = None
    every: int = 1
    cap: int = 99
    trigger: Trigger | None = None
    condition: Part | None = None
    reads_actions: bool = False
    labels: set = field(default_factory=set)
    opening: str = ""
    parts: list = field(default_factory=list)
    limit: str = ""

    def text(self, order=list):
        return " ".join([self.opening, *order(self.parts)]) + self.limit

    @property
    def moment(self):
        """Its trigger, or what the manual's table gives a power that has none."""
        if self.trigger:
            return self.trigger.event
        if self.effect == "draw more" and self.price:
            return "selling"
        if self.effect in ("see", "keep", "hand limit") and self.price:
            return "start"
        if self.effect == "military" and self.price and self.who != "you":
            return "start"
        if self.effect in (*NUMBERS, "bonus"):
            return "standing"
        if self.column == "consume":
            in_turn = self.effect in ("gain", "draw and discard", "lose", "discard", "consume")
            return "turn" if in_turn and self.who == "you" else "end"
        if self.column == "produce":
            several = self.price and (self.count or self.amount > 1)
            production = self.effect.startswith("produce") and not several
            free_gain = self.effect == "gain" and not self.price
            return "turn" if (production or free_gain) and self.who == "you" else "end"
        return "selling" if self.column == "trade" else "start"


def basket_of(seat, kinds):
    """The worlds whose goods fill a basket, or `None`."""
    taken = []
    for kind in kinds:
        left = [world for world in seat.worlds_with_goods(kind) if world not in taken]
        if not left:
            return None
        taken.append(left[0])
    return taken


@dataclass
class Game:
    seats: list
    owner: object
    card: object
    power: Power
    phase: str
    round: int
    first_seat: int
    discards: int = 0
    drawn: int = 0
    offered: dict = field(default_factory=dict)
    boosts: dict = field(default_factory=dict)
    waiting: int = 0
    scale: int = 0
    uses: int = 0
    applies: bool = False
    military_at_start: dict = field(default_factory=dict)

    def rivals(self, seat):
        return [other for other in self.seats if other is not seat]

    def in_turn(self):
        return self.seats[self.first_seat :] + self.seats[: self.first_seat]

    def targets(self):
        you = self.power.who != "each rival"
        return [s for s in self.in_turn() if (you if s is self.owner else self.power.who != "you")]

    def work_out(self):
        """How many times over the power applies now."""
        power = self.power
        if power.condition and not power.condition.meaning(self, self.owner):
            return 0
        times = power.count.meaning(self, self.owner) // power.every if power.count else 1
        return max(-power.cap if power.effect == "bonus" else 0, min(power.cap, times))

    def count_military(self):
        power = self.power
        for seat in self.seats:
            seat.military = sum(card.military for card in seat.tableau)
        passing = power.price or power.trigger or power.reads_actions or power.specialized
        if power.effect == "military" and not passing and self.card in self.owner.tableau:
            more = power.amount * self.work_out()
            for seat in self.targets():
                seat.military += more

    def number(self, seat, effect, card=None):
        """What the power adds to one of a seat's numbers in this phase."""
        power = self.power
        if power.effect != effect:
            return 0
        standing = power.moment == "standing" and not power.price and seat in self.targets()
        applies = standing and (card is None or power.fits(card, self.card))
        return power.amount * self.scale * applies + self.boosts.get(seat, 0)

    def draw(self, seat, count):
        seat.hand += [None] * count
        self.drawn += count

    def discard(self, seat, count):
        for _ in range(min(count, len(seat.hand))):
            seat.hand.pop()
            self.discards += 1

    def lose_good(self, seat, world):
        seat.goods.remove(world)
        self.discards += 1

    def add_good(self, seat, world):
        seat.goods.add(world)
        seat.produced.append(world.kind)

    def can_pay(self, seat):
        price = self.power.price or Price()
        return (
            len(seat.hand) >= price.cards
            and seat.chips >= price.chips
            and seat.prestige >= price.prestige
            and (self.card in seat.tableau or not price.this_card)
            and basket_of(seat, price.goods) is not None
        )

    def pay(self, seat):
        price = self.power.price or Price()
        if price.this_card:
            seat.tableau.remove(self.card)
            self.discards += 1
        for world in basket_of(seat, price.goods):
            self.lose_good(seat, world)
        self.discard(seat, price.cards)
        seat.chips -= price.chips
        seat.prestige -= price.prestige

    def empty_worlds(self, seat):
        empty = [card for card in seat.tableau if card.kind and card not in seat.goods]
        return [card for card in empty if self.power.fits(card, self.card)]

    def reward(self, seat, times):
        power = self.power
        doubled = power.column == self.phase == "consume" and seat.action == "consume_2x"
        doubled = doubled and power.who == "you" and not (power.price and power.price.cards)
        seat.chips = max(0, seat.chips + power.vp * times * (2 if doubled and power.vp > 0 else 1))
        seat.prestige = max(0, seat.prestige + power.prestige * times)
        self.draw(seat, power.cards * times)
        self.discard(seat, power.discards * times)

    def carry_out(self, times):
        power = self.power
        for seat in self.targets():
            if power.effect == "draw more":
                self.draw(seat, power.amount * times)
            elif power.effect in NUMBERS:
                self.boosts[seat] = self.boosts.get(seat, 0) + power.amount * times
            elif power.effect == "discard goods":
                held = [w for w in seat.worlds_with_goods() if power.fits(w, self.card)]
                for world in held[: power.amount * times]:
                    self.lose_good(seat, world)
            elif power.effect.startswith("produce"):
                for world in self.empty_worlds(seat)[: power.amount * times]:
                    self.add_good(seat, world)
            else:
                self.reward(seat, times)

    def is_useless(self):
        own_production = self.power.effect.startswith("produce") and self.power.who == "you"
        return own_production and not self.empty_worlds(self.owner)

    def use(self, occasions=1):
        if self.power.price is None:
            self.carry_out(self.scale * occasions)
            return
        for _ in range(self.power.uses * occasions):
            if self.scale and self.can_pay(self.owner) and not self.is_useless():
                self.pay(self.owner)
                self.carry_out(self.scale)

    def happens(self, event, seat, card, occasions=1):
        """A player has done something, which may set the power off."""
        power = self.power
        trigger = power.trigger or Trigger(power.moment)
        if power.effect == "draw more":
            trigger = replace(trigger, fits=power.fits)
        watched = ("you" if seat is self.owner else "a rival", "any player")
        if trigger.event == event and trigger.actor in watched and trigger.fits(card, self.card):
            if trigger.actor == power.who == "you":
                self.use(occasions)
            else:
                self.waiting += occasions

    def explore(self):
        for seat in self.seats:
            see = 2 + {"explore_+5": 5, "explore_+1+1": 1}.get(seat.action, 0)
            see = max(0, see + self.number(seat, "see"))
            keep = max(0, 1 + (seat.action == "explore_+1+1") + self.number(seat, "keep"))
            self.draw(seat, see)
            self.discard(seat, max(0, see - keep))

    def shortfall(self, seat, card, effect):
        """The cards to pay, or the Military lacking, before any is bought."""
        if effect == "military":
            printed = self.military_at_start[seat]
            return card.cost - printed - self.number(seat, "military", card)
        bonus = seat.action == self.phase == "develop"
        return card.cost + self.number(seat, "cost", card) - bonus

    def most_uses(self, seat, card, effect):
        """The most uses of a priced number after which the card can be placed; -1 if it cannot.

        The card has left the hand.
        """
        power, lacking, best = self.power, self.shortfall(seat, card, effect), -1
        bought = seat is self.owner and power.effect == effect and power.moment == "standing"
        bought = bought and power.price and self.scale and power.fits(card, self.card)
        trial = replace(seat, tableau=[*seat.tableau], goods={*seat.goods}, hand=[*seat.hand])
        for uses in range(1 + (power.uses if bought else 0)):
            if uses and not self.can_pay(trial):
                break
            if uses:
                replace(self).pay(trial)
            left = lacking - uses * abs(power.amount) * self.scale
            if effect == "military" and left <= 0:
                return uses
            if effect == "cost" and left <= len(trial.hand):
                best = uses
        return best

    def way_to_place(self, seat, card):
        ways = ["military"] if card.type == "military world" else ["cost"]
        if any(BROKER in held.powers.values() for held in seat.tableau):
            ways.append("cost")
        return next((way for way in ways if self.most_uses(seat, card, way) >= 0), None)

    def choose(self, seat):
        """The cards that a seat is offered."""
        offered, hand = [], seat.hand
        for card in filter(None, hand):
            seat.hand = [other for other in hand if other is not card]
            in_phase = (card.type == "development") == (self.phase == "develop")
            if in_phase and self.way_to_place(seat, card):
                offered.append(card)
        seat.hand = hand
        return offered

    def place(self, seat, card):
        way = self.way_to_place(seat, card)
        uses = self.most_uses(seat, card, way)
        for _ in range(uses):
            self.pay(seat)
        if way == "cost":
            relief = uses * abs(self.power.amount) * self.scale
            self.discard(seat, max(0, self.shortfall(seat, card, way) - relief))
        seat.tableau.append(card)
        if card.goods == "windfall":
            seat.goods.add(card)
        if card is self.card and self.power.moment == "arrival":
            self.scale = self.work_out()
            self.happens("arrival", seat, card)
        self.draw(seat, seat.action == self.phase == "settle")
        self.happens("placing", seat, card)
        if card.type == "military world":
            self.happens("conquering" if way == "military" else "paying", seat, card)

    def develop(self):
        chosen = {seat: self.choose(seat) for seat in self.in_turn()}
        for seat, offered in chosen.items():
            if offered:
                self.offered[self.seats.index(seat)] = {card.name for card in offered}
                seat.hand.remove(offered[0])
        for seat, offered in chosen.items():
            if offered:
                self.place(seat, offered[0])

    settle = develop

    def use_in_consume(self, seat):
        """Whether the power was used."""
        power = self.power
        if seat is not self.owner or power.moment != "turn" or not self.uses:
            return False
        if power.effect == "consume":
            if not self.applies or (worlds := basket_of(seat, power.goods)) is None:
                return False
            for world in worlds:
                self.lose_good(seat, world)
        elif not self.scale or not self.can_pay(seat):
            return False
        self.pay(seat)
        self.reward(seat, self.scale)
        self.uses -= 1
        return True

    def consume(self):
        for seat in self.in_turn():
            if seat.action == "consume_trade" and seat.goods:
                world = seat.worlds_with_goods()[0]
                self.lose_good(seat, world)
                more = self.number(seat, "draw more", world)
                self.draw(seat, max(0, 2 + KINDS.index(world.kind) + more))
                self.happens("selling", seat, world)
            while self.use_in_consume(seat):
                pass
            for _ in [card for card in seat.tableau if MARKET in card.powers.values()]:
                worlds = seat.worlds_with_goods()[:2]
                for world in worlds:
                    self.lose_good(seat, world)
                seat.chips += len(worlds) * (2 if seat.action == "consume_2x" else 1)
                trigger = self.power.trigger or Trigger("none")
                fitting = [world for world in worlds if trigger.fits(world, self.card)]
                if fitting:
                    self.happens("consuming", seat, fitting[0], len(fitting))
                while self.use_in_consume(seat):
                    pass

    def produce(self):
        power = self.power
        for seat in self.in_turn():
            in_turn = seat is self.owner and power.moment == "turn"
            for world in [card for card in seat.tableau if card.goods == "production"]:
                if world not in seat.goods:
                    self.add_good(seat, world)
                    self.happens("producing", seat, world)
            windfalls = [c for c in seat.tableau if c.goods == "windfall" and c not in seat.goods]
            if windfalls and seat.action == "produce":
                self.add_good(seat, windfalls[0])
                self.happens("producing", seat, windfalls[0])
            if in_turn and self.applies and power.count and "produced" in power.count.text:
                self.carry_out(min(power.cap, power.count.meaning(self, seat) // power.every))
            elif in_turn:
                self.use()

    def round_end(self):
        for seat in self.seats:
            seat.over_limit = max(0, len(seat.hand) - max(0, 10 + self.number(seat, "hand limit")))
            self.discard(seat, seat.over_limit)

    def select(self):
        """Nothing happens before the actions are chosen, but the powers at the start."""

    def play(self):
        power = self.power
        self.count_military()
        self.military_at_start = {s: sum(c.military for c in s.tableau) for s in self.seats}
        active = self.card in self.owner.tableau and power.effect != "bonus"
        if power.effect == "military" and power.moment == "standing" and not power.price:
            # Military that counts Military sees only what is printed.
            for seat in self.seats:
                seat.military = self.military_at_start[seat]
        self.scale, self.uses = self.work_out() if active else 0, power.uses
        self.applies = active and (not power.condition or power.condition.meaning(self, self.owner))
        if power.moment == "start":
            self.use()
        getattr(self, self.phase)()
        if power.moment == "end" and active:
            self.scale, self.waiting = self.work_out(), 1
        self.use(self.waiting)
        self.count_military()

    def score(self, seat):
        bonus = self.power.effect == "bonus" and self.card in seat.tableau
        points = self.power.vp * self.work_out() if bonus else 0
        printed = sum(card.vp for card in seat.tableau)
        return printed + seat.chips + seat.prestige + 3 * len(seat.goals) + points

    def outcome(self):
        """All that a user could see afterwards."""
        seats = [
            {
                "tableau": [card.name for card in seat.tableau],
                "goods": [card.name for card in seat.worlds_with_goods()],
                "hand": len(seat.hand),
                "chips": seat.chips,
                "prestige": seat.prestige,
                "military": seat.military,
                "score": self.score(seat),
            }
            for seat in self.seats
        ]
        return {"seats": seats, "discards": self.discards, "offered": self.offered}
