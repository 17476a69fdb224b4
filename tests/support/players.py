"""Faultless replies to the prompts of the Game of 24, told apart by their text alone, as a server must."""

import re

from got_tasks.game24 import rules
from got_tasks.game24.expressions import evaluate
from got_tasks.game24.notation import parse_goal
from support.scripted import goal_in


def is_proposing(prompt):
    return "\nGOAL: " in prompt


def play(prompt, role=None):
    if is_proposing(prompt):
        return f"STEP: {_winning_split(goal_in(prompt)) or 'exhaust'}"
    if question := re.search(r"What is (.*)\?", prompt):
        return f"RESULT: {evaluate(question[1]).value}"
    return "VERDICT: yes"


def _winning_split(goal):
    return next((split for split in rules.splits(parse_goal(goal)) if all(map(_winning_split, split.premises()))), None)
