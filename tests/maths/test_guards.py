"""What stands round the kernel: its limits, and the spot check of its final answers."""

from importlib import import_module

import pytest

from got import GraphOfThought
from got_tasks.maths import limits
from got_tasks.maths.kernel import sequences
from got_tasks.maths.kernel.check import check
from got_tasks.maths.kernel.moves import substitute
from got_tasks.maths.kernel.syntax import plus
from got_tools import workers
from got_tools.errors import LimitError
from support.maths import goal

POSITIVE = "; ".join(f"{letter} in reals; {letter} > 0" for letter in "abcd")
PLANE = "x in reals; y in reals"


def signs_of(letters):
    product = "*".join(letters)
    return "; ".join(f"{letter} in reals" for letter in letters) + f"; {product} > 0; show {product}*a^2 > 0"


#: For each limit: a statement with a gap, a move, what fills the gap within the limit and beyond it, and the refusal.
SIDES = {
    "MAX_CASES": (
        "show count({{n in between(1, {}) : n != 2}}) > 0",
        "evaluate",
        4_999_999,
        5_000_001,
        "5,000,000 cases",
    ),
    "MAX_TERMS": (
        PLANE + "; show defined(sum(x^i, i, 1, 100)*sum(y^i, i, 1, {}))",
        "rewrite",
        200,
        201,
        "20,000 terms",
    ),
    "MAX_BITS": ("show root(3 + sqrt(8), {0})*root(3 - sqrt(8), {0}) = 1", "evaluate", 300, 2000, "2,000,000 bits"),
    "MAX_SIGN_CASES": ("{}", "rewrite", signs_of("abcdghjkpq"), signs_of("abcdghjkpqr"), "1,500 cases"),
    "Z3_RESOURCES": (
        POSITIVE + "; show {}",
        "decide reals",
        "a^2 + b^2 + c^2 + d^2 >= a*b + b*c + c*d + d*a",
        "a^7 + b^7 + c^7 + d^7 + 3 >= 7*a*b*c*d",
        "2,000,000 of z3's units",
    ),
    "Z3_DEGREE": (PLANE + "; y > x^{0}; show y + 1 > x^{0}", "decide reals", 200, 201, "degree 200"),
    "BASIS_SIZE": ("z in complexes; z^{} = 0; z != 0; show False", "decide groebner", 200, 400, "300 members"),
    "BASIS_TERMS": (
        PLANE + "; x = 0; x = 1 + x*sum(y^i, i, 1, {}); show False",
        "decide groebner",
        2900,
        3100,
        "3,000 terms",
    ),
    "BASIS_BITS": (
        PLANE + "; x*y = 2^{}; x + y = 1; x^2 = 3; show False",
        "decide groebner",
        19_000,
        20_001,
        "20,000 bits",
    ),
}


def test_every_limit_is_tried():
    assert {*SIDES, "MAX_RECURSION"} == set(filter(str.isupper, vars(limits)))


@pytest.mark.parametrize("limit", SIDES)
def test_a_step_within_a_limit_passes_and_one_beyond_is_refused_by_name(limit):
    text, move, within, beyond, named = SIDES[limit]
    workers.call(f"{check.__module__}:check", goal(text.format(within)).text, move, [], "True")
    with pytest.raises(LimitError, match=f"passed the limit of .*{named}"):
        workers.call(f"{check.__module__}:check", goal(text.format(beyond)).text, move, [], "True")


def test_the_levels_of_a_recursion(monkeypatch):
    monkeypatch.setattr(sequences, "MAX_RECURSION", 1000)  # The true depth takes seconds.
    counting = "a(0) = 0; a(n + 1) = a(n) + 1 for n >= 0; find a({})"
    check(goal(counting.format(1000)).text, "evaluate", [], "1000")
    with pytest.raises(LimitError, match="passed the limit of 1,000 levels"):
        check(goal(counting.format(1100)).text, "evaluate", [], "1100")


@pytest.mark.parametrize("givens", ["x > 1; x < 0", "x*y > 1; x^2 + y^2 < 1", "x^2 + y^2 = -1"])
def test_a_statement_is_not_proved_from_givens_that_contradict_each_other(givens):
    result = GraphOfThought(task="maths").invoke(f"{PLANE}; {givens}; show x = y")
    assert result.status == "unsolved" and "contradict each other" in result.reason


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
