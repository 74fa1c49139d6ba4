"""What a power gives or takes away: chips, prestige and cards."""

from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.ledger import because_of
from simkit.rftg.kernel.moves import draw, gain_chips, gain_prestige
from simkit.rftg.kernel.parts import Effect, Power, Timing, Who
from simkit.rftg.kernel.prestige import prestige_leaders
from simkit.rftg.kernel.supply import note
from simkit.rftg.kernel.table import Action, Phase, Player, Table, has_prestige_bonus


def give_up_prestige(table: Table, player: Player, amount: int) -> None:
    """Spend or lose prestige that the player has."""
    if amount > 0:
        player.prestige -= amount
        note(table, Event.PRESTIGE, player.seat, -amount, 0)
        if prestige_leaders(table) != 1 << player.seat:
            player.prestige_on_tile = False


def vp_multiplier(table: Table, player: Player, power: Power) -> int:
    """Consume: 2x and the prestige bonus each add one. VP for discarded cards is never doubled."""
    own_consume_power = power.timing == Timing.CONSUME and power.targets == Who.YOU
    for_cards = power.price.cards > 0 or power.effect == Effect.DISCARD_UP_TO
    if table.phase != Phase.CONSUME or not own_consume_power or for_cards:
        return 1
    multiplier = 2 if player.actions & Action.CONSUME_2X else 1
    return multiplier + 1 if has_prestige_bonus(table, player) else multiplier


def reward(table: Table, player: Player, power: Power, times: int) -> None:
    """Give what a power gives, so many times over. Nobody loses more than they have."""
    because_of(table, player.seat, power)
    if power.vp > 0:
        gain_chips(table, player, power.vp * times * vp_multiplier(table, player, power))
    elif power.vp < 0:
        gain_chips(table, player, max(-player.chips, power.vp * times))
    if power.prestige > 0:
        gain_prestige(table, player, power.prestige * times)
    elif power.prestige < 0:
        give_up_prestige(table, player, min(player.prestige, -power.prestige * times))
    draw(table, player, power.cards * times)
    player.discards_due += power.discards * times
