"""What the engine knows of a kind of problem."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from got.errors import Malformed
from got.outcome import DerivedStep, Outcome, Paragraph
from got.steps import UNDECIDED, Answer, Fact, Premise, Problem, Proposal, Recomputation, Step, Verdict

Style = Literal["text", "latex"]


class Task(ABC):
    """Only `name` and `read` are required: add `check` for proofs, `rules` to need no model, `guide` to teach one.

    `proved` trusts `read`, `check` and `answer`, and nothing else here. One instance serves many
    threads, so it keeps no state.
    """

    name: str
    #: Teaches a model to write whole problems in the formal notation. Without it, none is translated for this task.
    notation: str = ""
    #: Whether it takes any text at all, as prose for a model. Such a task is only tried last, and proves nothing.
    free_form: bool = False
    #: Whether a model may ask `calculate` for help, and if so how.
    calculator_guide: str = ""
    #: The lines of a model's proposal. A task whose moves name their own premises can ask for fewer.
    reply_format: str = (
        "STEP: <the move>\n"
        "NEED: <a goal that must be settled first; one line each, or none>\n"
        "CLAIM: <the result; leave this line out if it depends on what you need>\n"
        "To establish a side goal that may help later, put `FACT: <that goal>` on the line before its STEP. "
        "A reply may hold only facts."
    )
    #: Whether the model is asked about one alternative's goals before the next one's, to spend fewer calls.
    one_way_at_a_time: bool = False

    # Reading

    @abstractmethod
    def read(self, text: str) -> Problem:
        """Account for all of `text`, or raise `Unread`."""

    def key(self, problem: Problem, goal: str) -> str:
        """The one spelling of a goal: parsed and sorted, never simplified. Raises `Malformed`."""
        if not goal.strip():
            raise Malformed("the goal is empty")
        return " ".join(goal.split())

    def admit(self, problem: Problem, goal: str, proposal: Proposal) -> Proposal:
        """Respell a proposal and key its premises, or raise `Malformed`. It runs in every mode, so it only parses."""
        return replace(proposal, premises=tuple(self.key(problem, premise) for premise in proposal.premises))

    def admit_claim(self, problem: Problem, goal: str, claim: str) -> str:
        """Respell a claim, or raise `Malformed` if it lacks the form of an answer to `goal`. It only parses."""
        if not claim.strip():
            raise Malformed("the claim is empty")
        return " ".join(claim.split())

    def answer(self, problem: Problem, claim: str) -> Answer:
        """What an admitted claim for the root goal says, checked or not."""
        return Answer(claim)

    # The calculator: unused when it is switched off

    def check(self, problem: Problem, step: Step) -> Verdict:
        """Accept only if the claim settles the goal whenever the premises' claims settle theirs."""
        return UNDECIDED

    def is_formal(self, problem: Problem, goal: str) -> bool:
        """Whether its moves carry no argument, so that inspectors could add nothing where `check` cannot decide."""
        return False

    def check_released(self, problem: Problem, result: Outcome) -> Verdict | None:
        """For a task whose moves have changed: the verdict on a result that was saved with the earlier ones."""
        return None

    def screen(self, problem: Problem, goal: str, proposal: Proposal) -> Verdict:
        """Reject a model's proposal early, before calls are spent on its premises. Other verdicts mean nothing."""
        return UNDECIDED

    def screen_answer(self, problem: Problem, answer: str | None) -> Verdict:
        """Reject an answer that was reached in prose, where None says there is none. Other verdicts mean nothing."""
        return UNDECIDED

    def mark(self, problem: Problem, answer: str, key: str) -> Verdict:
        """Whether somebody's answer says what the key says, and why not."""
        return UNDECIDED

    def calculate(self, request: str, *, solvers: bool) -> str:
        """Answer a model's request, or say what is wrong with it. Without `solvers`: no roots, factors or formulas."""
        return "This task has no calculator."

    # The rules: unused when they are switched off

    def rules(self, problem: Problem, goal: str, conditions: Mapping[str, str]) -> Iterable[Proposal | Fact]:
        """Ways to settle `goal`, best first.

        The next is drawn only after the last has been explored and has left the goal open.
        `conditions` is a live view, from goal to claim, so it shows what a `Fact` just yielded came to.
        """
        return ()

    def conclude(self, problem: Problem, goal: str, move: str, premises: tuple[Premise, ...]) -> str | None:
        """Work out the claim that the premises lead to. With None, the model is asked."""
        return None

    def progress(self, problem: Problem, conditions: Mapping[str, str]) -> str:
        """Anything worth telling about a problem that stayed unsolved, such as its first terms."""
        return ""

    # The model

    def read_reading(self, reading: str, text: str = "") -> tuple[Problem, str]:
        """A model's reading of the text, on any lines, and any remark on how it was taken. Raises `Unread`."""
        return self.read(reading), ""

    def notation_for(self, reading: str) -> str:
        """The part of `notation` that an inspector needs for this reading."""
        return self.notation

    def foresee(self, problem: Problem) -> Answer | None:
        """What the rules make of a reading. It serves to send one back or to compare two, and proves nothing."""
        return None

    def guide(self, problem: Problem) -> str:
        """Teaches a model this task's goals, moves and claims, with worked replies. See `got.prompts`."""
        return f"Goals, steps and claims are short sentences that stand alone.\nThe problem: {problem.reading}"

    def guide_for(self, problem: Problem, goal: str) -> str:
        """The part of the guide that one goal needs, where that saves tokens."""
        return self.guide(problem)

    def reply_format_for(self, problem: Problem, goal: str) -> str:
        return self.reply_format

    def dead_ends(self, problem: Problem, goal: str) -> Sequence[str]:
        """Where the rules stuck, on their way from this goal."""
        return ()

    def assemble(self, problem: Problem, goal: str, move: str, premises: tuple[Premise, ...]) -> str | None:
        """The claim, where it is just the premises' claims put side by side with nothing worked out."""
        return None

    def distance(self, problem: Problem, goal: str) -> float:
        """How far a goal looks from being settled, from its text alone. The model is asked about near ones first."""
        return 0.0

    def statement(self, problem: Problem, step: Step) -> str:
        """The step as an inspector sees it: everything needed to judge it, and no more."""
        known = [f"Established: {premise.goal} => {premise.claim}" for premise in step.premises]
        context = [f"Problem: {problem.reading}"] if problem.reading != step.goal else []
        return "\n".join(
            [*context, f"Goal: {step.goal}", *known, f"Method: {step.move}", f"Claimed result: {step.claim}"]
        )

    def recomputation(self, problem: Problem, step: Step) -> Recomputation | None:
        """The step as a question with one right answer. With None, the `recompute` lens judges instead."""
        return None

    def is_same_claim(self, goal: str, first: str, second: str) -> bool:
        """True where two spellings plainly have one value. Otherwise a model compares them."""
        return False

    # People

    def describe(self, problem: Problem, step: Step) -> str:
        """The step as sentences of a derivation, with each formula between backticks."""
        return f"{step.goal}: {step.claim} ({step.move})"

    def tell(self, problem: Problem, steps: Sequence[DerivedStep]) -> Sequence[Paragraph]:
        """The whole derivation, in the order a person writes. With nothing, each step is shown as described."""
        return ()

    def typeset(self, formula: str, style: Style) -> str | None:
        """A formula as Unicode text or as LaTeX. With None, it is shown as it stands."""
        return None
