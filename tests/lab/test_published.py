"""Rows in the shapes of the public benchmarks. The problems are our own."""

import datetime
import json

import pytest

from got.files import read_rows
from got.lab.cases import problems_in

pyarrow = pytest.importorskip("pyarrow")
parquet = pytest.importorskip("pyarrow.parquet")

TEXT = "How many legs have nine hens?"
BOXED = r"Not $\boxed{9}$ but $\boxed{\frac{36}{\sqrt{4}}}$."
OLYMPIAD = {"id": 7, "question": TEXT, "solution": ["Count."], "subject": "Math", "subfield": "Algebra"}
SHAPES = {
    "GSM8K": ({"question": TEXT, "answer": "Two each: 9*2 = <<9*2=18>>18.\n#### 18"}, ("18", "", "")),
    "MATH": (
        {"problem": TEXT, "level": "Level 2", "type": "Prealgebra", "solution": BOXED},
        (r"\frac{36}{\sqrt{4}}", "Prealgebra", "2"),
    ),
    "MATH, without braces": ({"problem": TEXT, "solution": r"It is $\boxed 8$."}, ("8", "", "")),
    "MATH-500": ({"problem": TEXT, "solution": BOXED, "answer": "18", "subject": "A", "level": 2}, ("18", "A", "2")),
    "OlympiadBench": (OLYMPIAD | {"final_answer": ["$18$"], "context": None}, ("18", "Algebra", "")),
    "OlympiadBench, from CSV": (OLYMPIAD | {"final_answer": r"['$\\pi$']"}, (r"\pi", "Algebra", "")),
    "AIME": ({"ID": "I-1", "Problem": TEXT, "Answer": "018"}, ("18", "", "")),
    "AIME, zero": ({"Question": TEXT, "Answer": "000"}, ("0", "", "")),
    "a small float": ({"problem": TEXT, "answer": 0.00002}, ("0.00002", "", "")),
    "a missing float": ({"problem": TEXT, "answer": float("nan")}, ("?", "", "")),
    "a spreadsheet's error": ({"problem": TEXT, "answer": "#DIV/0!", "level": "#N/A"}, ("?", "", "")),
    "AMC": ({"id": 0, "problem": TEXT, "answer": -18.0}, ("-18", "", "")),
}


def save(path, rows):
    if path.suffix == ".parquet":
        parquet.write_table(pyarrow.Table.from_pylist(rows), path)
    else:
        path.write_text("\n".join(map(json.dumps, rows)))
    return str(path)


@pytest.mark.parametrize("suffix", [".jsonl", ".parquet"])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_row_is_read_as_published(tmp_path, shape, suffix):
    row, wanted = SHAPES[shape]
    [case] = problems_in(save(tmp_path / f"test{suffix}", [row]), None, None, None)
    assert (case.problem, case.expected, case.subject, case.level) == (TEXT, *wanted)


def test_an_olympiad_problem_keeps_its_context(tmp_path):
    file = save(tmp_path / "test.jsonl", [OLYMPIAD | {"final_answer": ["18"], "context": "A hen has two legs."}])
    assert problems_in(file, None, None, None)[0].problem == f"A hen has two legs.\n\n{TEXT}"


def test_a_folder_with_a_file_for_each_problem(tmp_path):
    for name in ("geometry/1.json", "algebra/1.json"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(json.dumps(SHAPES["MATH"][0], indent=4))
    assert [case.id for case in problems_in(str(tmp_path), None, None, None)] == ["algebra/1", "geometry/1"]


def test_parquet_is_known_by_its_bytes_and_holds_what_json_cannot(tmp_path):
    day = datetime.date(2030, 1, 2)
    save(tmp_path / "a.parquet", [{"id": day, "problem": TEXT.encode(), "image": {"bytes": b"\xff"}}])
    [row] = read_rows((tmp_path / "a.parquet").rename(tmp_path / "download"))
    assert (row.id, row.problem(), row.place) == ("2030-01-02", TEXT, "row 1")


def test_a_parquet_file_that_was_cut_short_says_so(tmp_path):
    file = tmp_path / "a.parquet"
    save(file, [{"problem": TEXT}])
    file.write_bytes(file.read_bytes()[:-20])
    with pytest.raises(ValueError, match=r"a\.parquet is a damaged Parquet file"):
        list(read_rows(file))
