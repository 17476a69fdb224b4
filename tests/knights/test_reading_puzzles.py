from itertools import product
from random import Random

import pytest

from got import Unread
from got_tasks.knights import Knights
from got_tasks.knights.logic import Compound, Count, Is, Puzzle
from got_tasks.knights.reader import read

THREE = "On the island of knights and knaves, you meet three people: A, B and C. "


@pytest.mark.parametrize(
    ("said", "meaning"),
    [
        ("I am a knave", lambda a, b, c: not a),
        ("I am a knave, but B isn't", lambda a, b, c: not a and b),
        ("I'm not a knight", lambda a, b, c: not a),
        ("B is lying", lambda a, b, c: not b),
        ("C always tells the truth", lambda a, b, c: c),
        ("B and I are both knights", lambda a, b, c: a and b),
        ("B and C are not both knights", lambda a, b, c: not (b and c)),
        ("B and C aren't knights", lambda a, b, c: not b and not c),
        ("Neither B nor C is a knave", lambda a, b, c: b and c),
        ("Either I am a knave or B is a knight", lambda a, b, c: not a or b),
        ("B is a knight or C is a knight, but not both", lambda a, b, c: b != c),
        ("B or C is a liar", lambda a, b, c: not b or not c),
        ("We are all knaves", lambda a, b, c: not (a or b or c)),
        ("Not all of us are knights", lambda a, b, c: not (a and b and c)),
        ("None of the others is a knight", lambda a, b, c: not (b or c)),
        ("Exactly one of us is a knight", lambda a, b, c: a + b + c == 1),
        ("At least two of the three of us are knaves", lambda a, b, c: a + b + c <= 1),
        ("More than one of us is a knight", lambda a, b, c: a + b + c > 1),
        ("Fewer than two of us are knights", lambda a, b, c: a + b + c < 2),
        ("There is exactly one knave among us", lambda a, b, c: a + b + c == 2),
        ("Of B and I, exactly one is a knight", lambda a, b, c: a != b),
        ("B and C are of the same type", lambda a, b, c: b == c),
        ("B and I are both knights or both knaves", lambda a, b, c: a == b),
        ("B and C are not the same", lambda a, b, c: b != c),
        ("I am different from C", lambda a, b, c: a != c),
        ("If B is a knight, C is a knave", lambda a, b, c: not (b and c)),
        ("If I am a knight then B is a knight and C is a knave", lambda a, b, c: not a or (b and not c)),
        ("If I am a knave, then so is B", lambda a, b, c: a or not b),
        ("B is a knight only if C is a knight", lambda a, b, c: not b or c),
        ("B is a knight if C is a knight", lambda a, b, c: b or not c),
        ("B is a knave unless C is a knight", lambda a, b, c: not b or c),
        ("I am a knave if and only if B is a knight or C is a knight", lambda a, b, c: a != (b or c)),
        ("If B is a knight then C is a knave, and if I am a knight then C is a knight",
         lambda a, b, c: not (b and c) and (not a or c)),
        ("I am a knight, B is a knave, and C is a knight", lambda a, b, c: a and not b and c),
        ("(I am a knight and B is a knight) or C is a knave", lambda a, b, c: (a and b) or not c),
        ("It's false that B is a knave", lambda a, b, c: b),
        ("Only a knave would say that C is a knave", lambda a, b, c: c),
        ("B would say that I am a knave", lambda a, b, c: b != a),
        ("B would say that C would say that I am a knight", lambda a, b, c: b == (c == a)),
    ],
)  # fmt: skip
def test_a_statement_has_its_meaning(said, meaning):
    puzzle = read(Knights().read(f'{THREE}A says, "{said}."').reading)
    [(_, formula)] = puzzle.statements
    for roles in product([True, False], repeat=3):
        assert puzzle.value(formula, dict(zip("ABC", roles, strict=True))) == bool(meaning(*roles))


@pytest.mark.parametrize(
    "text",
    [
        'Mia says "Tom is a knave." Tom says "Mia is a knight."',
        "Mia says that Tom is a knave, and Tom says that Mia is a knight. What are Mia and Tom?",
        "Everyone is a knight, who always tells the truth, or a knave, who always lies.\n"
        "**Mia**: Tom is lying.\n**Tom**: Mia is telling the truth.\nWho are the knights?",
        "Mia: Tom is a liar\nTom: Mia is a truth-teller\nWho is who?",
        "According to Mia, “Tom is a knave”. “Mia is a knight,” Tom replied.",
        "1. Mia says, 'Tom isn't a knight.'\n2. In Tom's words: 'Mia is a knight.'",
        "Zorbs always tell the truth, while quills always lie.\nMia: Tom is a quill.\nTom: Mia is a zorb.",
        "Heroes always tell the truth. Spies always lie. Mia says Tom is a spy. Tom says Mia is a hero.",
        "On an island, knights always tell the truth and knaves always lie. You meet 2 people: Mia, and Tom. "
        'Mia claims: "Tom is a knave". "Mia is a knight" - Tom. Can you determine who is a knight and who is a knave?',
    ],
)
def test_wordings_give_one_reading(text):
    expected = 'Mia and Tom are knights or knaves; Mia says "Tom is a knave"; Tom says "Mia is a knight"'
    assert Knights().read(text).reading == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('A says "I am a knight and B is a knave or C is a knave."', "several ways"),
        ('A says "It is not the case that B is a knight and C is a knight."', "several ways"),
        ('A says "If B is a knight, then C is a knave, and I am a knave."', "several ways"),
        ('A says "One of us is a knave." B says nothing.', "several ways"),
        (THREE + 'A says "All of us are not knights."', "All of us"),
        (THREE + 'A says "We are both knaves."', "both"),
        ('A says "B said that C is a knave."', "B said"),
        ('A says "B is a spy." B says "A is a knave."', "spy"),
        ('A says "Everyone is a knave." B says nothing.', "Everyone"),
        ('Ann says "Bobb is a knave." Bob says "Ann is a knave."', "Bobb"),
        ("A says that B is a knave and he is a knight.", "he is"),
        ("A says that I am a knave. B says that A is a knight.", "narrator"),
        ("A says B is a knave. B is a knight.", "B is a knight"),
        ('A says "B is a knave." Hint: A is a knight.', "Hint"),
        ('Knights always lie, and knaves always tell the truth. A says "B is a knave."', "knights always lie"),
        ('A says "B is a knave." How many knights are there?', "How many"),
        (THREE + 'A says "B is a knave." What are A and B?', "names A and B"),
        ('There are four people. A says "B is a knave."', "4 people"),
        (THREE + 'D says "B is a knave."', "speaks of"),
        ('A says "I am a knave."', "2 to 10"),
        (" ".join(f'{name} says "A is a knave."' for name in "ABCDEFGHJKL"), "2 to 10"),
        ('A says "B and I are knaves." I says "A is a knave."', "B and I"),
        (f'A says "{" and ".join(["B is a knave"] * 42)}"', "limit of 40"),
    ],
)
def test_what_cannot_be_accounted_for_is_declined(text, cause):
    with pytest.raises(Unread, match=cause):
        Knights().read(text)


def test_a_statement_at_the_limit_is_read():
    assert Knights().read(f'A says "{" and ".join(["B is a knave"] * 41)}"').reading.count("B is a knave") == 41


def test_a_person_called_i_is_not_the_speaker():
    assert 'A says "A is a knight and I is a knave"' in Knights().read("A: I am a knight and I is a knave.").reading


def test_each_sentence_is_a_statement_of_its_own():
    puzzle = read('A says "I am a knight. B is a knave." Given that B is a knight.')
    assert list(puzzle.solutions({})) == [{"A": False, "B": True}]


def random_formula(people, rng, depth):
    if not depth or rng.random() < 0.2:
        names = tuple(rng.sample(people, 3))
        count = Count(rng.choice(["exactly", "at least", "at most"]), rng.randint(0, 3), names, rng.random() < 0.5)
        return rng.choice([count, Is(names[0], count.knight)])
    word = rng.choice(["not", "and", "or", "if", "if and only if"])
    return Compound(word, tuple(random_formula(people, rng, depth - 1) for _ in range(1 if word == "not" else 2)))


def test_the_notation_reads_back_to_the_same_meaning():
    rng, people = Random(1), ("A", "B", "I", "Zoë")
    for _ in range(60):
        puzzle = Puzzle(people, (("A", random_formula(people, rng, 3)),))
        assert read(str(puzzle)).ways({}, "A") == puzzle.ways({}, "A")
