"""The numbers that make up the heuristic's judgement. `data/heuristic.toml` has their values.

Worth is in hundredths of a victory point throughout.
"""

from simkit.core.compiling.native import Record


class Weights(Record):
    """Every weight is a small integer."""

    # The horizon: how much of the game is left, in tenths of a placement.
    # what one VP chip in the pool adds to it, before dividing by the rate at which they go
    horizon_per_chip: int
    horizon_chip_rate: int  # the least that rate can be, for each player
    # One card in hand, as money.
    card_last: int  # at the very end
    card_per_horizon: int  # what it gains with the horizon
    card_most: int  # the most that it reaches
    card_glut: int  # what it loses for each card in hand
    # Powers, for a whole horizon.
    see: int
    keep: int
    mix: int
    develop_discount: int
    develop_draw: int
    settle_discount: int
    settle_draw: int
    narrow_power: int  # the percentage left when a power applies to only some cards
    consume_draw: int
    produce_draw: int
    steady_vp: int  # a VP for nothing, once a phase
    steady_prestige: int
    cards_for_vp: int
    sale_power: int
    gamble: int
    pay_for_military: int
    military: int
    military_squared: int
    negative_military: int
    temporary_military: int
    extra_world: int
    takeover: int
    other_power: int
    # The economy, for a whole horizon.
    consumed_vp: int  # each VP that goods give in a round of production
    consumed_card: int
    spare_good: int  # a good that no power consumes
    spare_capacity: int  # the percentage of a consume power's worth left when no good fills it
    trade: int  # each card that the best good sells for
    windfall_share: int  # how much of a production world a windfall world is, in percent
    refill_share: int  # what a power that refills it adds
    # Once, on placing.
    windfall_good: int  # the percentage of its trade price
    prestige: int
    one_shot: int  # each use of a power that discards its card
    future_bonus: int  # the percentage of an average card's bonus that each later placement brings
    measured_bonus: int  # the later growth of a bonus for chips, goods or Military
    # the percentage of a military world in hand that the Military to conquer it is worth
    unlock: int
    goal: int  # the percentage of a goal that its last step is worth
    # Keeping and placing cards.
    out_of_reach: int  # the percentage lost for each point of Military lacking
    out_of_pocket: int  # the same for each card lacking
    kept_share: int  # the percentage of a card's worth that paying with it gives up
    place_threshold: int
    boost_cost: int  # each point of temporary Military
    relief_cost: int  # an optional discount
    ending_behind: int  # ending the game while behind
    # Choosing an action.
    explore_card: int
    explore_sight: int  # each card seen
    explore_need: int  # more for each card seen when the hand holds nothing good
    develop_value: int  # the percentage of the best development's worth
    settle_value: int
    bonus_card: int  # the percentage of a card that the Develop or Settle bonus is worth
    trade_card: int
    hand_overflow: int  # tenths of a card past the hand limit that are still of use
    chip: int
    good_held: int  # the percentage of its use that a good in place is worth
    sale_held: int  # the same for its sale
    produce_value: int
    explore_bias: int
    develop_bias: int
    settle_bias: int
    trade_bias: int
    double_bias: int
    produce_bias: int
    rival_build: int  # what another player gains from Develop or Settle, for each card in hand
    rival_share: int  # the percentage of other players' gains that counts as a loss
    leader_haste: int  # each point of lead, when a Consume phase would empty the pool
    prestige_reserve: int  # keeping the prestige card for later
    prestige_reserve_per_horizon: int
    search_value: int
    search_need: int
    # Expecting other players' actions: odds for each.
    expect_explore: int
    expect_build: int  # develop or Settle, for each card in hand
    expect_settle: int  # more for Settle
    expect_trade: int  # for each card that a sale would draw
    expect_double: int  # for each VP that doubling would add
    expect_produce: int  # for each world that would get a good
    # Takeovers.
    takeover_harm: int  # the percentage of the defender's loss that counts as a gain
