"""The card game's blocks of inputs. They can only be added to."""

from simkit.rftg.kernel.table import Step

from ...expert.kernel.blocks import Inputs

INPUTS = Inputs(
    card={"printed": 593},
    empire={"empire": 115},
    rival={"rival": 22},
    table={"table": 206},
    item={"card": 48, "option": 78, "power": 76},
    steps=len(Step),
)
RIVAL = INPUTS["rival"]
TABLE = INPUTS["table"]
OPTION = INPUTS["option"]
POWER = INPUTS["power"]
