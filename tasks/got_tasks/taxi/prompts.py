"""What models are told about the taxi's world."""

from got_tasks.taxi.world import ACTIONS, MOST_STEPS

GUIDE = f"""\
Drive to the passenger, pick them up, drive to the destination and drop them off, in {MOST_STEPS} steps at most.
The grid has rows 0 to 4 from north to south, and columns 0 to 4 from west to east.
R is at row 0 column 0, G at row 0 column 4, Y at row 4 column 0, and B at row 4 column 3.
Walls stand between columns 1 and 2 in rows 0 and 1, and between columns 0 and 1 and columns 2 and 3 in rows 3 and 4.
The actions are {", ".join(ACTIONS)}. One that is not possible wastes a step."""

PLAN = "<all the actions in order, with commas between them>"

REPLY_FORMAT = f"STEP: play\nCLAIM: {PLAN}"
