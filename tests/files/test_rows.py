import json

import pytest

from got.files import read_rows

EXPECTED = [("a", "Make 24 from 4, 7, 8, 8"), ("b", "Solve x² = 4; x > 0")]
RECORDS = [{"id": label, "problem": problem} for label, problem in EXPECTED]
CSV = 'id,problem\na,"Make 24 from 4, 7, 8, 8"\nb,Solve x² = 4; x > 0\n'
JSONL = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


@pytest.fixture
def rows(tmp_path):
    def read(content, name="set.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_rows(path, **options))

    return read


def outcome(row):
    try:
        return row.problem()
    except ValueError as error:
        return f"! {error}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("content", [CSV, JSONL, json.dumps(RECORDS, indent=1, ensure_ascii=False)])
def test_encodings_and_line_endings(rows, content, ending, encoding):
    found = rows(content.replace("\n", ending).encode(encoding), "no-suffix")
    assert [(row.id, row.problem()) for row in found] == EXPECTED


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("√2×√8", "utf-8"), ("Find 30° ± 2°", "utf-8"), ("x²+y²=z²;x³·y³", "cp1252"), ("x^2=4\n", "utf-16-le")],
)
def test_short_formulas_that_statistical_detection_misreads(rows, text, encoding):
    assert [row.problem() for row in rows(text.encode(encoding), "a.txt")] == [text.strip()]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'ID;Question\na;Make 24 from 4, 7, 8, 8\nb;"Solve x² = 4; x > 0"'),
        ("a.txt", " Id \tPROBLEM\na\tMake 24 from 4, 7, 8, 8\nb\tSolve x² = 4; x > 0\n"),
        ("a.csv", "Problems,\nWeek 3\n,\n" + CSV.replace("\nb", "\n,\n\nb")),
        ("a.csv", "sep=,\n" + CSV.replace("\nb", "\nid,problem\nb")),
        ("a.csv", CSV.replace("\n", ",,\n")),
        ("a.csv", f"```csv\n{CSV}```\n"),
        ("a.jsonl", "\n" + JSONL.replace("problem", "Question").replace("}\n", "},\n\n")),
        ("a.jsonl", "".join(json.dumps(record, indent=2) for record in RECORDS)),
        ("a.json", JSONL),
        ("a.json", json.dumps(RECORDS)),
        ("a.json", "// week 3\n" + json.dumps(RECORDS, indent=0)),
        ("a.json", json.dumps({"title": "Week 3", "problems": RECORDS})),
        ("a.json", json.dumps({"data": RECORDS}, indent=2)),
    ],
)
def test_layouts(rows, name, content):
    assert [(row.id, row.problem()) for row in rows(content, name)] == EXPECTED


def test_a_bad_json_line_costs_only_itself(rows):
    bad = ['{"problem": "1 2', "[1, 2]", '{"id": 3}', '{"problem": 24}', '{"problem": "\\sqrt 2"}', "[" * 10**6]
    bad += ['{"problem": "1 2", "Problem": "3 4"}', '{"problem": " "}']
    found = [outcome(row) for row in rows("\n".join([*bad, '{"problem": "4 6"}']), "a.jsonl")]
    causes = ["Unterminated", "object", "no `problem`", "not text", "backslash", "nested", "twice", "empty"]
    for number, cause in enumerate(causes, 1):
        assert found[number - 1].startswith(f"! line {number}: ") and cause in found[number - 1]
    assert found[8:] == ["4 6"]


def test_an_unquoted_comma_never_shortens_a_problem(rows):
    first, second = map(outcome, rows("id,problem\n1,Make 24 from 4 6, 1, 1\n2,4 6\n"))
    assert first.startswith("! line 2: it has more cells") and second == "4 6"
    assert [outcome(row) for row in rows("problem\nMake 24 from 4 6, 1, 1\n")] == ["Make 24 from 4 6, 1, 1"]


def test_an_unclosed_quotation_mark_does_not_swallow_the_rows_after_it(rows):
    found = [outcome(row) for row in rows('id,problem\n1,"3 8\n2,4 6\n3,"2\n12"\n')]
    assert "line 2: its quotation marks" in found[0] and found[1:] == ["4 6", "2\n12"]


def test_every_column_is_kept(rows):
    [row] = rows("Run,Final Answer\n7,6*4\n", wanted=["final_answer"])
    assert row.columns == {"run": "7", "final_answer": "6*4"}


def test_plain_text_has_a_problem_a_line(rows):
    found = rows("# Monday\n1) 4 6\n2. 3 8\n\n2 12\n1 24\n", "a.txt")
    assert [(row.id, row.problem()) for row in found] == [("1", "4 6"), ("2", "3 8"), (None, "2 12"), (None, "1 24")]


def test_lines_that_make_sense_only_together_are_one_problem(rows):
    assert [row.problem() for row in rows("Make 10\nfrom 2 5\n\n4 6\n", "a.txt")] == ["Make 10\nfrom 2 5", "4 6"]


def test_a_heading_in_plain_text_does_not_hide_the_lines_above_it(rows):
    assert [row.problem() for row in rows("4 6\n\nQuestions\n\n3 8", "notes")] == ["4 6", "Questions", "3 8"]


def test_a_line_is_not_solved_without_its_end(rows):
    assert [row.problem() for row in rows("4 6\nwith no product\n3 8", "a.txt")] == ["4 6\nwith no product", "3 8"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,text\n1,4 6\n", "column named `problem`"),
        ("a.xlsx", b"PK\x03\x04....", "save it as CSV"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        ("a.json", '[\n{"problem": "4 6"}\n{"problem": "3 8"}]', "line 3"),
    ],
)
def test_an_unreadable_file_names_the_cause(rows, name, content, cause):
    with pytest.raises(ValueError, match=cause):
        rows(content, name)
