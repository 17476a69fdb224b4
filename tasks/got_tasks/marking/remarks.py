"""What prose says of whole numbers, such as "91 is prime"."""

import re
from collections.abc import Callable, Iterator, Sequence

from got_tasks.marking import calculating, wording
from got_tasks.marking.latex import TEXT, plain, without_thousands
from got_tools.notation import Node, call, number
from got_tools.notation.numbers import literal

# A number that stands alone: after a clause's opening, or as the end of a calculation.
_SUBJECT = r"(?:^|[.:] |\n(?:- )?|\b(?:that|[Ss]ince|because|so|but|[Hh]owever,) )(\d{1,15})"
_RESULT = r"(?:= )(\d{1,15}),? which"
_ENDS = r"(?=[.,;:)](?!\d| \d)|$|\n| (?:and(?! \d)|but|so|because|since|as)\b)"
_PROPERTIES: dict[str, Callable[..., Node]] = {
    r"(?:a )?prime(?: number)?": lambda n: call("prime", n),
    r"a perfect square": lambda n: call("square", n),
    r"(?:divisible by|a multiple of) (\d{1,15})": lambda n, d: call("divides", d, n),
    r"a (?:factor|divisor) of (\d{1,15})": lambda d, n: call("divides", d, n),
    r"(?:an )?even(?: number)?": lambda n: call("divides", number(2), n),
    r"(?:an )?odd(?: number)?": lambda n: Node("not", (call("divides", number(2), n),)),
}
_PAIR = r"(?: \(\w+\))? of (\d{1,15}) and (\d{1,15})"
_VALUES: dict[str, Callable[..., Node]] = {
    rf"(?:GCD|GCF|gcd|greatest common (?:divisor|factor)){_PAIR}": lambda a, b: call("gcd", a, b),
    rf"(?:LCM|lcm|l\w+st common multiple){_PAIR}": lambda a, b: call("lcm", a, b),
    r"[Tt]he remainder when (\d{1,15}) is divided by (\d{1,15})": lambda a, m: call("mod", a, m),
}
_DIVISION = re.compile(
    r"(?<![\w.^_/*+-])(?<![-+*] )(\d{1,15}) ?(?:\\div|÷|/|divided by) ?(\d{1,15})"
    r" ?(?:=|is|gives|equals) ?(?:a quotient of )?(\d{1,15})"
    rf",? (?:with |and )?(?:a )?(?:remainder|R) ?(?:of )?(\d{{1,15}}){_ENDS}"
)
_BOTH = re.compile(rf"\b[Bb]oth (\d{{1,15}}) and (\d{{1,15}}) are divisible by (\d{{1,15}}){_ENDS}")
_DIVISORS = re.compile(
    r"[Tt]he (?:positive )?(?:divisors|factors) of (\d{1,12}) are:? ((?:\d+,? (?:and )?){2,}\d+)\.(?!\.|\d)"
)


def false_remarks(step: str) -> Iterator[str]:
    text = _as_prose(step)
    for found, fault in _faults(text):
        if wording.is_asserted(text[: found.start() + 2], text[found.end() :]):
            said = re.sub(r"^\W+|^\w+,? (?=\d+ is)", "", found[0])
            yield f'"{said}" is false{fault}'
    yield from false_divisions(step, bases=[10])


def false_divisions(step: str, bases: Sequence[int]) -> Iterator[str]:
    """Divisions with a remainder that are false in each base that their numerals may be in."""
    text = _as_prose(step)
    for found in _DIVISION.finditer(text):
        readings = [
            [int(n, base) for n in found.groups()] for base in bases if base > int(max("".join(found.groups())))
        ]
        is_false = all(dividend != divisor * quotient + rest for dividend, divisor, quotient, rest in readings)
        if is_false and wording.is_asserted(text[: found.start()], text[found.end() :]):
            _, divisor, quotient, rest = map(int, found.groups())
            yield f'"{found[0]}" is false: `{divisor}*{quotient} + {rest}` is `{divisor * quotient + rest}`'


def _as_prose(step: str) -> str:
    text = re.sub(TEXT, r" \1 ", re.sub(r"\$|\\[()\[\]]|\*\*", "", without_thousands(step)))
    return re.sub(r" (?=[.,])", "", "\n".join(map(plain, text.splitlines())))


def _faults(text: str) -> Iterator[tuple[re.Match[str], str]]:
    for pattern, condition in _PROPERTIES.items():
        for found in re.finditer(rf"(?:{_SUBJECT}|{_RESULT}) is (not )?{pattern}{_ENDS}", text):
            subject, result, denied, *rest = found.groups()
            node = condition(*map(literal, (subject or result, *rest)))
            if calculating.holds(node) is bool(denied):
                yield found, _evidence(node)
    for pattern, value in _VALUES.items():
        for found in re.finditer(rf"{pattern} is (\d{{1,30}}){_ENDS}", text):
            *given, said = map(literal, found.groups())
            if calculating.holds(Node("!=", (value(*given), said))):
                yield found, f": it is `{calculating.told(value(*given))}`"
    for found in _BOTH.finditer(text):
        *multiples, divisor = map(literal, found.groups())
        tests = [call("divides", divisor, multiple) for multiple in multiples]
        yield from ((found, _evidence(test)) for test in tests if calculating.holds(test) is False)
    for found in _DIVISORS.finditer(text):
        listed, divisors = tuple(map(literal, re.findall(r"\d+", found[2]))), call("divisors", literal(found[1]))
        if (
            number(1) in listed
            and literal(found[1]) in listed
            and calculating.holds(Node("!=", (Node("set", listed), divisors)))
        ):
            yield found, f": they are `{calculating.told(divisors)}`"


def _evidence(test: Node) -> str:
    if test.text == "divides":
        return f": the remainder is `{calculating.told(call('mod', *reversed(test.args)))}`"
    return (
        f": its prime factors are `{calculating.told(call('primefactors', *test.args))}`"
        if test.text == "prime"
        else ""
    )
