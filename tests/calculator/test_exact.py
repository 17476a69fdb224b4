import pytest
import sympy

from got_tools.exact import enclose, is_zero, sign
from got_tools.notation import parse
from got_tools.symbolic import answer_text, formal, to_sympy

ZEROS = [
    "sqrt(5 + 2*sqrt(6)) - sqrt(2) - sqrt(3)",
    "root(2 + sqrt(5), 3) + root(2 - sqrt(5), 3) - 1",
    "cos(pi/7) - cos(2*pi/7) + cos(3*pi/7) - 1/2",
    "CRootOf(x^3 - x - 1, 0) + CRootOf(x^3 - x - 1, 1) + CRootOf(x^3 - x - 1, 2)",
    "abs(CRootOf(x^4 + x^3 + x^2 + x + 1, 2)) - 1",
    "((1 + sqrt(5))/2)^50 + ((1 - sqrt(5))/2)^50 - 28143753123",
    "log(6) - log(2) - log(3)",
]


def value(text):
    return to_sympy(parse(text))


@pytest.mark.parametrize("zero", ZEROS)
def test_zero_is_proved_and_a_near_miss_is_not_taken_for_it(zero):
    assert is_zero(value(zero)) is True
    assert is_zero(value(f"{zero} + 1/10^300")) is False
    assert is_zero(value(f"{zero} + 1/10^4000")) is not True


def test_signs():
    assert sign(value("sqrt(10^80 + 1) - 10^40")) == 1
    assert sign(value("exp(pi*sqrt(163)) - 262537412640768744")) == -1
    assert sign(value("1 + I/10^50")) is None
    assert sign(value("CRootOf(x^3 - x - 1, 1) + CRootOf(x^3 - x - 1, 2)")) == -1


@pytest.mark.parametrize(("change", "floor", "ceiling"), [("0", 1, 1), ("-1/10^500", 0, 1), ("1/10^500", 1, 2)])
def test_floors_are_certified(change, floor, ceiling):
    one = f"sqrt(3 + 2*sqrt(2)) - sqrt(2) + ({change})"
    assert (value(f"floor({one})"), value(f"ceil({one})")) == (floor, ceiling)


def test_an_undefined_constant_is_not_zero():
    assert is_zero(value(f"({ZEROS[0]})/({ZEROS[1]})")) is None
    assert is_zero(value("1/0")) is None


def test_roots_are_numbered_as_sympy_numbers_them():
    for index in range(5):
        root = value(f"CRootOf(x^5 - x + 3, {index})")
        assert complex(enclose(root).mid()) == pytest.approx(complex(root.eval_approx(15)))


@pytest.mark.parametrize(
    "text",
    ["n*(2 - 2^(1 - n))", "-3*x/(2*y^2)", "(-1/2)^n", "root(x, 3) + x^(1/3)", "sum(1/k!, k, 0, n)", "-oo", "exp(1)*I"],
)
def test_expressions_survive_the_notation(text):
    assert value(formal(value(text))) == value(text)


def test_a_reserved_name_is_written_as_a_symbol():
    assert answer_text(sympy.Symbol("N") * sympy.Symbol("n")) == "Symbol('N')*n"
