"""What stands round the kernel: its limits, and the spot check of its final answers."""

from importlib import import_module

import pytest

from got import GraphOfThought
from got_tasks.maths import limits
from got_tasks.maths.kernel import sequences, world
from got_tasks.maths.kernel.check import check
from got_tasks.maths.kernel.moves import substitute
from got_tasks.maths.kernel.syntax import plus
from got_tasks.maths.theories import signs, values
from got_tools import workers
from got_tools.errors import LimitError, Undecided
from support.maths import goal

POSITIVE = "; ".join(f"{letter} in reals; {letter} > 0" for letter in "abcd")

#: For each limit: the modules in which the test lowers it, to be quick, and a step that passes it.
BEYOND = {
    "MAX_CASES": ([world, values], "find count({n in between(1, 10^9) : prime(n^2 + 1)})", "evaluate", "1"),
    "MAX_TERMS": ([], "expand (a + b + c + d + u + v)^20", "rewrite (a + b + c + d + u + v)^20 = 1", "1"),
    "MAX_RECURSION": ([sequences], "a(0) = 0; a(n + 1) = a(n) + 1 for n >= 0; find a(10^6)", "evaluate", "1"),
    "MAX_BITS": ([], "show root(3 + sqrt(8), 2000)*root(3 - sqrt(8), 2000) = 1", "evaluate", "True"),
    "Z3_RESOURCES": ([], f"{POSITIVE}; show a^7 + b^7 + c^7 + d^7 + 3 >= 7*a*b*c*d", "decide reals", "True"),
}
LOWERED = 100


@pytest.mark.parametrize("limit", sorted(set(filter(str.isupper, vars(limits))) - {"MAX_SIGN_CASES"}))
def test_passing_a_limit_is_a_refusal_that_names_it(limit, monkeypatch):
    modules, text, move, claim = BEYOND[limit]
    for module in modules:
        monkeypatch.setattr(module, limit, LOWERED)
    monkeypatch.setattr(values.Fuel, "left", values.Fuel.left)
    size = LOWERED if modules else getattr(limits, limit)
    with pytest.raises(LimitError, match=f"passed the limit of {size:,} "):
        check(goal(text).text, move, [], claim)


def test_a_sign_chart_that_is_too_large_decides_nothing(monkeypatch):
    declared, product = "; ".join(f"{letter} in reals" for letter in "abcdghjk"), "*".join("abcdghjk")
    at = goal(f"{declared}; {product} > 0; show {product}*k^2 > 0").text
    with monkeypatch.context() as patch, pytest.raises(Undecided):
        patch.setattr(signs, "MAX_SIGN_CASES", LOWERED)
        check(at, "rewrite", [], "True")
    check(at, "rewrite", [], "True")


def test_the_result_names_the_limit():
    result = GraphOfThought(task="maths").invoke("find 7^(10^7)")
    assert result.status == "unsolved"
    assert "limit of 100,000 digits" in result.reason


def in_this_process(address, *args, **_):
    module, function = address.split(":")
    return getattr(import_module(module), function)(*args)


def test_the_spot_check_vetoes_the_answer_of_a_faulty_move(monkeypatch):
    solver, text = GraphOfThought(task="maths"), "x in reals; y in reals; y = 3*x + 2; x + y = {}; find x*y"
    monkeypatch.setattr(workers, "call", in_this_process)
    assert solver.invoke(text.format(14)).answer == "33"

    sound = substitute._eliminated
    monkeypatch.setattr(substitute, "_eliminated", lambda *args: (new := sound(*args)).asking(plus(new.question, 1)))
    result = solver.invoke(text.format(1002))  # Another problem, since checked steps are remembered.
    assert result.status != "proved"
    assert result.answer is None
    assert "the spot check vetoed" in result.reason
