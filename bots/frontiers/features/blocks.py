"""The board game's blocks of inputs. They can only be added to."""

from simkit.frontiers.kernel.table import Step

from ...expert.kernel.blocks import Inputs

INPUTS = Inputs(
    card={"printed": 528},
    empire={"empire": 98},
    rival={},
    table={"table": 100},
    item={"item": 173},
    steps=len(Step),
)
TABLE = INPUTS["table"]
