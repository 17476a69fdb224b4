"""What a forward search teaches."""

from got.memory.learning import Trial, draw_lesson
from got.memory.store import Edge, Lesson
from got.methods.tree import ABSOLUTELY_UNSOLVABLE, SURE, Thought, Tree


def lesson_of(tree: Tree) -> Lesson:
    """A success is an answer that the calculator accepted or, failing that, that the discriminator was sure of."""
    subproblem = tree.game.subproblem

    def edge(thought: Thought) -> Edge:
        return Edge(subproblem(thought.move.state), thought.step, subproblem(thought.state))

    right = [thought for thought in tree.answered if thought.proof or thought.value == SURE]
    # An invalid step says nothing about the state it was tried on.
    valid = [thought for thought in tree.thoughts if not thought.flaw]
    trials = [Trial(edge(t), (subproblem(t.state),), t.is_finished and t.answer is None) for t in valid]
    known_failures = [subproblem(thought.state) for thought in valid if thought.value == ABSOLUTELY_UNSOLVABLE]
    return draw_lesson((edge(thought) for last in right for thought in last.lineage()), trials, known_failures)
