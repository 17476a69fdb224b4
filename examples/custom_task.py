"""A new kind of problem: prime factors. A goal is a number, and a claim is like `2*2*3`."""

import re
from math import isqrt

from got import GraphOfThought, Malformed, Problem, Proposal, Step, Task, Unread, Verdict

NUMBER = r"[1-9][0-9]{1,9}|[2-9]"


def divisors(number: int) -> list[int]:
    return [d for d in range(2, isqrt(number) + 1) if number % d == 0]


def product_of(claims: list[str]) -> str:
    return "*".join(sorted("*".join(claims).split("*"), key=int))


class PrimeFactors(Task):
    name = "primes"
    notation = "Writing a whole number as a product of primes:\nPrime factors of 360"

    def read(self, text: str) -> Problem:
        match = re.fullmatch(rf"prime factors of ({NUMBER})\.?", text.strip(), re.IGNORECASE)
        if not match:
            raise Unread("expected `Prime factors of N`, with N from 2 to 9999999999")
        return Problem(text, self.name, f"Prime factors of {match[1]}", goal=match[1])

    def key(self, problem: Problem, goal: str) -> str:
        if not re.fullmatch(NUMBER, goal):
            raise Malformed("a goal is a whole number above 1")
        return goal

    def check(self, problem: Problem, step: Step) -> Verdict:
        """All that `proved` rests on. It must hold against any step that a model could write."""
        number, parts = int(step.goal), [int(premise.goal) for premise in step.premises]
        if step.move == "prime" and not divisors(number):
            expected = step.goal
        elif step.move == "split" and len(parts) == 2 and parts[0] * parts[1] == number:
            expected = product_of([premise.claim for premise in step.premises])
        else:
            return Verdict("reject", f"{number} is neither prime nor the product of the two goals needed")
        return Verdict("accept") if step.claim == expected else Verdict("reject", "the claim does not follow")

    def rules(self, problem, goal, conditions):
        for divisor in reversed(divisors(int(goal))):
            yield Proposal("split", (str(divisor), str(int(goal) // divisor)))
        yield Proposal("prime", claim=goal)

    def assemble(self, problem, goal, move, premises):
        return product_of([premise.claim for premise in premises]) if premises else None

    def guide(self, problem: Problem) -> str:
        return (
            "A goal is a number to write as a product of primes.\n"
            "For 91:\nSTEP: split\nNEED: 7\nNEED: 13\nFor 7:\nSTEP: prime\nCLAIM: 7"
        )


if __name__ == "__main__":
    result = GraphOfThought(task=PrimeFactors()).invoke("Prime factors of 360")
    for step in result.steps:
        print(f"{step.number}. {step.text}")
    print(f"{result.answer} ({result.status})")
