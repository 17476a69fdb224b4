"""Deadlines on a busy machine, and files that are written whole."""

import json
import sys

import pytest

from got import GraphOfThought, check_result
from got.cli import main, solving
from got.clock import Clock, check_clock, overtime
from got.errors import Cancelled, OutOfBudget
from got.files.writing import write_whole
from got_tasks.algebra_task import in_worker
from got_tasks.game24 import Game24
from got_tasks.knights import Knights
from got_tasks.maths import Maths, task
from got_tools import workers


@pytest.fixture
def now(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(Clock, "elapsed", lambda self: now[0])
    return now


def test_waiting_for_a_worker_is_not_charged(now, monkeypatch):
    take = workers._pool.take

    def after_a_queue(watch):
        now[0] += 100
        watch()
        return take(watch)

    monkeypatch.setattr(workers._pool, "take", after_a_queue)
    with Clock(5).running():
        assert in_worker("math:gcd", 12, 18) == 6
        now[0] += 4
        check_clock()
        now[0] += 2
        with pytest.raises(OutOfBudget):
            check_clock()


def test_nor_is_starting_one(now, monkeypatch):
    monkeypatch.setattr(workers._Worker, "load", lambda *_: now.append(now.pop() + 100))
    with Clock(5).running():
        assert in_worker("math:gcd", 12, 18) == 6
        check_clock()


def test_nor_is_waiting_for_a_turn_to_read(now, monkeypatch):
    def after_a_queue(timeout):
        now[0] += 100
        return now[0] > 200

    monkeypatch.setattr(task._READING, "acquire", after_a_queue)
    monkeypatch.setattr(task._READING, "release", lambda: None)
    with Clock(5).running():
        Maths().read("find 1 + 1")
        check_clock()
    assert now == [300]


def test_overtime_is_no_longer_than_the_limit(now):
    with Clock(1).running(), overtime(3):
        now[0] = 2
        with pytest.raises(OutOfBudget):
            check_clock()


def test_overtime_ends_and_can_be_cancelled(now):
    clock = Clock(5)
    with clock.running(), overtime(3):
        now[0] = 7
        check_clock()
        now[0] = 9
        with pytest.raises(OutOfBudget, match="5 s"):
            check_clock()
        clock.cancelled.set()
        with pytest.raises(Cancelled):
            check_clock()


def test_a_failed_write_leaves_the_old_file_and_names_it(tmp_path):
    def parts():
        yield "new"
        raise OSError(28, "No space left on device")

    (page := tmp_path / "page.html").write_text("old")
    with pytest.raises(OSError, match=r"page\.html could not be written: No space"):
        write_whole(page, parts())
    assert page.read_text() == "old" and list(tmp_path.iterdir()) == [page]


def test_a_link_stays_a_link_and_the_file_keeps_its_mode(tmp_path):
    (page := tmp_path / "page.html").touch(0o600)
    (link := tmp_path / "link").symlink_to(page)
    write_whole(link, ["new"])
    assert (link.is_symlink(), page.read_text(), page.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_check_goes_on_past_a_damaged_line_and_has_a_time_limit(tmp_path, capsys):
    line = json.dumps(GraphOfThought().invoke("Make 24 from 4 6").to_dict())
    (file := tmp_path / "results.jsonl").write_text(f"{line}\n{line[:50]}\n{line}\n")
    assert main(["check", str(file)]) == 2
    printed = capsys.readouterr()
    assert "2 of 3 results hold" in printed.out and "line 2" in printed.err
    file.write_text(line)
    assert main(["check", str(file), "--timeout", "1e-9"]) == 1
    assert "could not be checked: the time limit" in capsys.readouterr().out


@pytest.mark.parametrize("status", ["proved", "inspected", "unchecked", "unsolved", "error"])
def test_an_impossible_result_whose_status_was_edited_is_refused(status):
    saved = GraphOfThought().invoke("Make 24 from 1 1").to_dict()
    assert (saved["status"], check_result(saved)) == ("impossible", None)
    assert status in check_result(saved | {"status": status})


def test_a_proof_is_kept_when_there_is_no_time_to_tell_it(now):
    class SlowToTell(Game24):
        def tell(self, problem, steps):
            now[0] += 100
            check_clock()

    assert GraphOfThought(task=SlowToTell()).invoke("Make 24 from 4 6").status == "proved"


def test_reading_a_long_statement_heeds_the_clock():
    with Clock(0).running(), pytest.raises(OutOfBudget):
        Knights().read('A says "B is a knave or A is a knave or B is a knight". Who is a knight and who is a knave?')


CHAIN = "x_0 = 1; " + "".join(f"x_{i + 1} = x_{i} + 1; " for i in range(900)) + "find x_900"


@pytest.mark.parametrize("text", [CHAIN, "What is $" + " + ".join(f"{i}^2" for i in range(2000)) + "$?"], ids=len)
def test_reading_a_long_text_heeds_the_clock_and_a_cancellation(text):
    with Clock(0).running(), pytest.raises(OutOfBudget):
        Maths().read(text)
    with (clock := Clock()).running(), pytest.raises(Cancelled):
        clock.cancelled.set()
        Maths().read(text)
    assert sys.getprofile() is None


def test_with_no_time_left_formulas_are_shown_as_they_are(now, monkeypatch, capsys):
    def slowly(*shown):
        now[0] += delay
        print_result(*shown)

    print_result = solving.print_result
    monkeypatch.setattr(solving, "print_result", slowly)
    for delay, formula in ((4, "x² = 4"), (6, "x^2 = 4")):
        now[0] = 0
        assert main(["solve", "Solve x^2 = 4", "--timeout", "5"]) == 0
        assert formula in capsys.readouterr().out.splitlines()[0], delay


def test_a_formula_too_deep_to_typeset_is_shown_as_it_is():
    result = GraphOfThought().invoke("find " + "(1 + 2*" * 95 + "1" + ")" * 95)
    assert result.answer == str(2**96 - 1) and result.answer in result.to_markdown()
