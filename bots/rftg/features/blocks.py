"""The card game's blocks of inputs. They can only be added to."""

from simkit.rftg.kernel.table import Step

from ...expert.kernel.blocks import Inputs

INPUTS = Inputs(
    card={"printed": 593, "parts": 278, "bonus_parts": 24, "later_traits": 2, "scarcity": 11},
    empire={"empire": 115, "varying": 11},
    rival={"rival": 22},
    table={"table": 206, "plan": 23, "unseen": 5},
    item={"card": 48, "option": 78, "power": 76, "synergy": 18, "planned": 3, "plan_after": 23},
    steps=len(Step),
)
PARTS = INPUTS["parts"]
BONUS_PARTS = INPUTS["bonus_parts"]
LATER_TRAITS = INPUTS["later_traits"]
SCARCITY = INPUTS["scarcity"]
EMPIRE = INPUTS["empire"]
VARYING = INPUTS["varying"]
RIVAL = INPUTS["rival"]
TABLE = INPUTS["table"]
PLAN = INPUTS["plan"]
UNSEEN = INPUTS["unseen"]
OPTION = INPUTS["option"]
POWER = INPUTS["power"]
SYNERGY = INPUTS["synergy"]
PLANNED = INPUTS["planned"]
PLAN_AFTER = INPUTS["plan_after"]
