"""What a style can set. A worth is in hundredths of a VP."""

from simkit.core.compiling.native import Record


class Weights(Record):
    """Their values are in `data/frontiers_heuristic.toml`."""

    credit: int  # a credit, with the game still long
    late_credit: int  # and at its end
    rich_credit: int  # % of that for each credit beyond nine
    colonist: int  # a colonist that a world is waiting for
    spare_colonist: int  # any other
    good: int  # a good, besides its price
    good_price: int  # % of its price
    income: int  # % of rounds in which a reward for an action comes
    discount: int  # the same for a discount or a reward for placing
    narrow: int  # % of that if it fits only some tiles
    trade: int  # the same for a Trade power
    production: int  # the same for a production colony's good
    windfall: int  # and for a windfall colony's later goods
    glut: int  # % off for each good beyond what it can use
    consumption: int  # the same for a Consume power that has goods
    idle_consumption: int  # and for one that has none yet
    draw: int  # each round, for drawing a world
    special: int  # and for another world, a replacement or paying for military worlds
    military: int  # each round, for a point of Military
    military_squared: int  # more for each point that it has
    unlock: int  # % of an explored world that new Military would take
    growth: int  # % that a bonus grows by each round
    out_of_reach: int  # % of a world's worth left for each Military lacking
    dear: int  # % off for each credit lacking
    queue: int  # % off for each world already waiting
    exploring: int  # a pick, to a seat with no world to settle
    stockpile: int  # a stockpiled good; a credit is two thirds of that
    goal: int  # % of a goal's lead over the rivals
    rivals: int  # % of their mean gain that counts against an action
    anyway: int  # % of its own gain that it would get from another's selection
    rival_develop: int  # what a rival gains from each credit in Develop
    priority: int  # for each place gained on the track
    rounds_per_colony: int  # hundredths of a round, in judging the time left
    rounds_per_space: int
    rounds_per_chip: int  # for each player
    rounds_per_colonist: int  # for each player
    buy_bias: int  # for any development
    keep_bias: int  # for any colony
    explore_bias: int  # for selecting each action
    develop_bias: int
    settle_bias: int
    produce_bias: int
    consume_bias: int
    envoys_bias: int
    retreat_bias: int
    chart_bias: int
