"""The fields and labels that a recorded game may have. Any other is an error, not an excuse."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from simkit.rftg.settings import SETS

Names = list[str]
Kind = Literal["novelty", "rare", "genes", "alien"]
Action = Literal[
    "search",
    "explore_+5",
    "explore_+1+1",
    "develop",
    "develop_2",
    "settle",
    "settle_2",
    "consume_trade",
    "consume_2x",
    "produce",
]
ScoreDeparture = Literal["most_goal_holder", "most_goal_score", "peace_institute_score"]
AllowedOrder = Literal["convoy_before_project"]
"""The record's engine differs here from another program, but not from this one."""
SettleDeparture = Literal[
    "defense_good_kept",
    "genes_discount_kept",
    "sneak_attack_after_takeover",
    "destroy_as_placing",
    "project_settle_bonus",
    "flip_after_project",
]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Chosen(Part):
    selected: list[Action]
    prestige: Action | None


class Paid(Part):
    cards: Names = []
    powers_used: Names = []
    tableau_discarded: Names = []
    goods: Names = []
    prestige: int = 0
    saved: str | None = None


class Select(Part):
    leader_vp: int = 0
    drawn: Names = []
    prestige_spent: int = 0
    chose_last: bool = False
    chose_first: Action | None = None


class Search(Part):
    category: str | None = None
    flipped: Names = []
    declined: Names = []
    kept: str | None = None


class Explore(Part):
    discarded_first: Names = []
    prestige: int = 0
    draw: int
    keep: int
    mix_with_hand: bool
    drawn: Names
    discarded: Names


class Develop(Part):
    drawn_first: Names = []
    discarded_first: Names = []
    legal: Names
    placed: str | None
    paid: Paid | None = None
    drawn_after: Names = []
    prestige: int = 0


class Rewarded(Part):
    drawn_after: Names = []
    discarded_after: Names = []
    prestige: int = 0


class SettleAction(Rewarded):
    how: Literal["pay", "conquer", "takeover", "replace", "flip"]
    world: str | None
    flipped: Names = []
    drawn: Names = []
    discarded_for_good: Names = []
    extra_by: str | None = None
    replaced: str | None = None
    paid: Paid


class Settle(Part):
    legal: Names
    placed: str | None
    actions: list[SettleAction]


class Takeover(Rewarded):
    attacker: int
    defender: int
    world: str
    power: str
    result: Literal["taken", "failed", "void", "destroyed", "prevented"]
    prevented_by: int | None = None
    attack: int | None = None
    defense: int | None = None
    defender_paid: Paid | None = None


class Trade(Part):
    world: str
    kind: Kind
    cards: int
    drawn: Names


class ConsumePower(Part):
    card: str | None
    goods: Names = []
    sold: bool = False
    kind: Kind | None = None
    discarded: Names = []
    prestige_spent: int = 0
    vp: int = 0
    prestige: int = 0
    cards: int = 0
    drawn: Names = []
    named: int | None = None
    ante: str | None = None
    flipped: Names = []


class Consume(Part):
    trade: Trade | None
    powers: list[ConsumePower]


class DiscardPower(Part):
    card: str
    world: str
    discarded: str


class Produce(Part):
    moved: Names = []
    produced: Names
    cards: int
    drawn: Names = []
    discarded: Names = []
    discard_powers: list[DiscardPower] = []
    prestige: int = 0
    from_saved: Names = []
    oort_kind: Kind | None = None


class RoundEnd(Part):
    discarded: Names = []
    gained: Names = []


class Step(Part):
    phase: str
    reshuffles: int = 0
    departures: list[ScoreDeparture] = []
    after: Any  # every field of it is compared with the engine's


class SelectStep(Step):
    players: list[Select]


class SearchStep(Step):
    players: list[Search]
    departures: list[Literal[ScoreDeparture, "search_six_cost"]] = []


class ExploreStep(Step):
    players: list[Explore]


class DevelopStep(Step):
    players: list[Develop]


class SettleStep(Step):
    players: list[Settle]
    takeovers: list[Takeover] = []
    departures: list[Literal[ScoreDeparture, SettleDeparture, AllowedOrder]] = []


class ConsumeStep(Step):
    players: list[Consume]
    departures: list[Literal[ScoreDeparture, "consume_skipped"]] = []


class ProduceStep(Step):
    players: list[Produce]


class RoundEndStep(Step):
    players: list[RoundEnd]


STEPS = {
    "select": SelectStep,
    "search": SearchStep,
    "explore": ExploreStep,
    "develop": DevelopStep,
    "develop_2": DevelopStep,
    "settle": SettleStep,
    "settle_2": SettleStep,
    "consume": ConsumeStep,
    "produce": ProduceStep,
    "round_end": RoundEndStep,
}


class Setup(Part):
    set: Literal[*SETS]
    players: int
    advanced: bool
    goals: Names
    takeovers: bool
    deck_size: int
    controller: Literal["ai", "random"]


class Opening(Part):
    start_world: str
    start_worlds_dealt: Names
    dealt: Names
    discarded: Names
    saved: Names = []


class Start(Part):
    players: list[Opening]
    after: Any


class Round(Part):
    round: int
    actions: list[Chosen]
    steps: list[Any]


class Score(Part):
    score: int
    card_vp: int
    bonuses: dict[str, int]
    vp_chips: int
    goal_vp: int
    prestige: int
    tie_break: int
    oort_kind: Kind | None = None


class Final(Part):
    rounds: int
    ended_by: list[Literal["tableau", "vp_pool", "prestige"]]
    winners: list[int]
    players: list[Score]


class Game(Part):
    id: Any
    setup: Setup
    start: Start
    rounds: list[Round]
    final: Final


def _faults(model, record):
    try:
        model.model_validate(record)
    except ValidationError as error:
        return {
            f"format: {'.'.join(map(str, fault['loc']))}": (fault["msg"], fault["input"])
            for fault in error.errors()
        }
    return {}


def game_faults(game):
    """Each place outside its steps where a game leaves the format, with what it holds there."""
    return _faults(Game, game)


def step_faults(step):
    """The same within a step."""
    if step["phase"] not in STEPS:
        return {"format: phase": ("not a phase", step["phase"])}
    return _faults(STEPS[step["phase"]], step)
