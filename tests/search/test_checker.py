import threading

import pytest
from langchain_core.caches import InMemoryCache
from langchain_core.globals import set_llm_cache

from got import GraphOfThought, replies
from support.scripted import Scripted, proposing
from support.toy import Toy

ONE_STEP = {"A": [""]}


def saying(*texts):
    remaining = iter(texts)
    return Scripted(respond=lambda prompt, role: next(remaining))


def inspected(inspector, problem="A", **settings):
    defaults = {"task": Toy(ONE_STEP, decides=False), "lenses": ["judge"]}
    return GraphOfThought(inspector_llm=inspector, **defaults | settings).invoke(problem)


@pytest.mark.parametrize("n", [1, 2, 5, 9])
def test_all_n_inspectors_must_pass_a_step(n):
    result = inspected(saying(*["yes"] * n), inspectors=n)
    assert (result.status, result.usage.calls, len(result.steps[0].checked_by)) == ("inspected", n, n)
    assert inspected(saying(*["yes"] * (n - 1), "no"), inspectors=n).status == "unsolved"


def test_the_first_rejection_ends_the_series():
    assert inspected(saying("yes", "no"), inspectors=5).usage.calls == 2


@pytest.mark.parametrize(("judge", "refute"), [("yes", "yes"), ("no", "yes"), ("yes", "no"), ("perhaps", "no")])
def test_inspectors_at_once_give_the_verdict_of_the_series(judge, refute):
    def run(meeting, **settings):
        def respond(prompt, role):
            meeting.wait(30)
            return {"judge": judge, "refute": refute}[role]

        result = inspected(Scripted(respond=respond), inspectors=2, lenses=["judge", "refute"], **settings)
        states = [(data["state"], data["reason"]) for _, data in result.graph.nodes(data=True) if "state" in data]
        return result.status, result.steps, states

    assert run(threading.Barrier(2), inspect_at_once=True) == run(threading.Barrier(1))


def test_inspectors_at_once_pass_nothing_that_the_budget_cuts_short():
    result = inspected(saying(*["yes"] * 3), inspectors=3, inspect_at_once=True, max_calls=2)
    assert (result.status, result.usage.calls) == ("unsolved", 2)


def test_what_the_calculator_decides_never_reaches_an_inspector():
    assert inspected(saying(), task=Toy(ONE_STEP)).status == "proved"
    assert inspected(saying(), task=Toy(ONE_STEP, blocked=[("A", ())])).status == "unsolved"


def test_with_no_inspector_an_undecided_step_is_refused_unless_the_calculator_is_off():
    assert inspected(saying(), inspectors=0).status == "unsolved"
    task = Toy(ONE_STEP, blocked=[("A", ())])
    assert inspected(saying(), inspectors=0, calculator=False, task=task).status == "unchecked"
    assert task.checked == []


def test_each_inspector_is_its_own_sample_under_a_cache():
    set_llm_cache(InMemoryCache())
    try:
        model = saying("yes", "yes", "no")
        assert inspected(model).status == inspected(model).status == "unsolved"
        assert len(model.calls) == 3
    finally:
        set_llm_cache(None)


def test_the_default_series_mixes_the_lenses_and_recompute_never_sees_the_claim():
    model = saying("RESULT: 24.0", "VERDICT: yes", "VERDICT: yes")
    result = GraphOfThought(inspector_llm=model, calculator=False).invoke("4 6")
    assert result.steps[0].checked_by == ("inspector 1 (recompute)", "inspector 2 (judge)", "inspector 3 (refute)")
    assert "24" not in model.calls[0][0]


def test_recompute_compares_rationals_itself_and_asks_about_anything_else():
    settings = {"task": "game24", "lenses": ["recompute"], "inspectors": 1, "calculator": False}
    assert inspected(saying("4 * 6 = 48/2"), "4 6", **settings).status == "inspected"
    model = saying("RESULT: two dozen", "VERDICT: yes")
    assert inspected(model, "4 6", **settings).status == "inspected"
    assert model.roles() == ["recompute", "compare"]
    assert inspected(Scripted(respond=lambda *_: "RESULT: 25"), "4 6", **settings).status == "unsolved"


def test_a_mixed_number_is_not_taken_for_a_fraction():
    assert replies.rational(r"\frac{14}{5}") == replies.rational("2.8")
    assert replies.rational(r"1\frac{4}{5}") is None


def test_a_step_with_no_unique_result_is_judged():
    assert inspected(saying("yes"), lenses=["recompute"], inspectors=1).steps[0].checked_by == ("inspector 1 (judge)",)


def test_an_unclear_reply_passes_nothing_and_disproves_nothing():
    settings = {"task": Toy(decides=False), "rules": False, "inspectors": 1}
    proposer = proposing({"A": "STEP: see\nCLAIM: holds"})
    assert GraphOfThought(llm=proposer, inspector_llm=saying("", "yes"), **settings).invoke("A").steps[0].round == 2
    assert GraphOfThought(llm=proposer, inspector_llm=saying("no", "yes"), **settings).invoke("A").status == "unsolved"


@pytest.mark.parametrize(
    "reply",
    ["yes", "Yes.", "**VERDICT: yes**", "It is not 25.\n**Verdict:** Yes", "Yes, 4*6 is 24.", "All fine. VERDICT: yes"],
)
def test_a_clear_yes(reply):
    assert replies.verdict(reply) is True


@pytest.mark.parametrize(
    "reply",
    [
        *["", "no", "yesterday", "Yes?", "Yes, but the sign is wrong.", "I cannot say yes.", "Yes and no."],
        *["VERDICT: yes or no", "VERDICT: yes\nVERDICT: no", "VERDICT: yes\nWait, that is wrong.", "VERDICT: maybe"],
        *["Yes\nVERDICT: no", "End with `VERDICT: yes` or `VERDICT: no`.", "I would not write VERDICT: yes"],
    ],
)
def test_no_clear_yes(reply):
    assert not replies.verdict(reply)
