"""How a card fits a player's empire. It is worked out again only when the tableau changes."""

from simkit.core.compiling.native import ref
from simkit.rftg.kernel.costs import cost_before_bonus, has_built, has_methods
from simkit.rftg.kernel.parts import Effect, Timing, Trait
from simkit.rftg.kernel.powers import sum_fitting
from simkit.rftg.kernel.rules import NO_POWER, fits, has_trait, kinds_of
from simkit.rftg.kernel.scoring import points_for, points_for_cards
from simkit.rftg.kernel.table import Player, Table, power_at

from .outlook import Outlook, add_assets, economy_worth
from .profiles import Assets, Fit

IMPOSSIBLE = 10**6


def _price_as_bought(table: Table, player: Player, card: int) -> int:
    """In cards, or `IMPOSSIBLE` for a military world that no power lets the player pay for."""
    if not has_trait(table.rules, card, Trait.MILITARY):
        return cost_before_bonus(table, player, card, NO_POWER)
    best = IMPOSSIBLE
    if has_methods(player):
        for number in player.powers[
            player.first_slot[Timing.SETTLE] : player.first_slot[Timing.TRADE]
        ]:
            power = power_at(table, number)
            if power.effect == Effect.PAY_FOR_MILITARY and fits(table.rules, power.subject, card):
                best = min(best, cost_before_bonus(table, player, card, number))
    return best


def _card_points(outlook: Outlook, card: int) -> int:
    table = outlook.table
    kinds = kinds_of(table.rules, card)
    points = 0
    for scorer in outlook.empire.scorers[: outlook.empire.scorer_count]:
        points += points_for(table, scorer, card, kinds)
    if has_trait(table.rules, card, Trait.VARIABLE_VP):
        points += points_for_cards(table, outlook.player, card, 0)
        points += points_for(table, card, card, kinds)
    return points


def _work_out(outlook: Outlook, card: int, fit: Fit) -> None:
    table, player = outlook.table, outlook.player
    profile = ref(outlook.judgement.profiles[card])
    fit.signature = outlook.empire.signature
    fit.points = _card_points(outlook, card)
    fit.price = _price_as_bought(table, player, card)
    fit.specialized = sum_fitting(table, player, Timing.SETTLE, Effect.MILITARY_AGAINST, card)
    fit.built = has_trait(table.rules, card, Trait.DEVELOPMENT) and has_built(table, player, card)
    fit.steady = profile.steady
    if profile.economic:
        together = Assets()
        add_assets(together, outlook.empire.assets, profile.assets)
        fit.steady += economy_worth(outlook.judgement.weights, together) - outlook.economy


def fit_of(outlook: Outlook, card: int) -> Fit:
    """It holds until the card's fit to another empire is asked for."""
    fit = ref(outlook.judgement.fits[card])
    if fit.signature != outlook.empire.signature:
        _work_out(outlook, card, fit)
    return fit
