import asyncio

import pytest
from langchain.agents import create_agent
from langchain_tests.integration_tests import ToolsIntegrationTests
from langchain_tests.unit_tests import ToolsUnitTests

from got import GraphOfThought, load_model
from got_tools import calculator_tools
from support.server import Server, in_turn, tool_call

TOOLS = {tool.name: tool for tool in [GraphOfThought().as_tool(), *calculator_tools()]}
DOUBLING = {"recurrence": "a(n+1) = 2*a(n) + 3", "initial_values": "a(1) = 1"}
EXAMPLES = {
    "solve_problem": ({"problem": "Make 24 from 4 6"}, "Answer: 4*6"),
    "evaluate": ({"formula": "2^10/6"}, "512/3"),
    "substitute": ({"formula": "x^3 - y", "values": "x = 1/2; y = 1"}, "-7/8"),
    "factor": ({"formula": "x^2 - 9"}, "(x + 3)*(x - 3)"),
    "roots": ({"equation": "x^3 = 3*x - 2"}, "-2, 1, 1"),
    "shift_index": ({"formula": "a(n+1) = n*a(n)", "distance": "-1"}, "a(n) = (n - 1)*a(n - 1)"),
    "simplify": ({"formula": "(n^2 - 1)/(n + 1)"}, "n - 1"),
    "check_closed_form": ({**DOUBLING, "formula": "a(n) = 2^(n+1) - 3"}, "Holds"),
}


def standard_suite(base, name):
    settings = {"tool_constructor": TOOLS[name], "tool_invoke_params_example": EXAMPLES[name][0]}
    return pytest.mark.anyio(type(f"Test{base.__name__}_{name}", (base,), settings))


@pytest.fixture
def anyio_backend():
    return "asyncio"


# One class for each tool and suite of langchain-tests, where pytest collects them.
for suite in (standard_suite(base, name) for base in (ToolsUnitTests, ToolsIntegrationTests) for name in TOOLS):
    globals()[suite.__name__] = suite


def call(name, **arguments):
    return TOOLS[name].invoke({"type": "tool_call", "id": "1", "name": name, "args": arguments})


@pytest.mark.parametrize("name", TOOLS)
def test_each_tool_works_and_describes_its_arguments(name):
    arguments, expected = EXAMPLES[name]
    assert expected in call(name, **arguments).content
    assert expected in asyncio.run(TOOLS[name].ainvoke(arguments))
    assert {key for key, schema in TOOLS[name].args.items() if schema["description"]} == set(arguments)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("solve_problem", {"question": "Make 24 from 4 6"}, "`problem`"),
        ("solve_problem", {"problem": " "}, "the problem is empty"),
        ("evaluate", {"formula": "1/0"}, "undefined"),
        ("evaluate", {"formula": "9^9^9"}, "100,000 digits"),
        ("evaluate", {"formula": "factorial(9000)"}, "31,682 characters"),
        ("evaluate", {"formula": "__import__('os')"}, "Error"),
        ("evaluate", {}, "`formula`: Field required"),
        ("substitute", {"formula": "x", "values": "3"}, "x = 2"),
        ("roots", {"equation": "x*y = 1"}, "one unknown"),
        ("shift_index", {"formula": "a(n)", "distance": 0.5}, "not an integer"),
        ("check_closed_form", {**DOUBLING, "formula": "2^n"}, "a(n) = 2^n - 1"),
        ("check_closed_form", {**DOUBLING, "formula": "b(n) = 2^n"}, "b(1) = 1"),
    ],
)
def test_bad_input_comes_back_as_a_message(name, arguments, message):
    assert message in call(name, **arguments).content


@pytest.mark.parametrize(
    ("formula", "reply"),
    [
        ("1/(1/0)", "Error: `1/(1/0)` is undefined"),
        ("sum(k, k, 5, 2)", "0"),
        ("sum(k, k, 1, 3/2)", "Error: `sum(k, k, 1, 3/2)` is undefined"),
        ("floor(mod((1 + sqrt(2))^151, 1))", "0"),
        ("lcm(2, 5)", "10"),
    ],
)
def test_a_function_means_to_a_tool_what_it_means_in_a_proof(formula, reply):
    assert call("evaluate", formula=formula).content == reply


AGREES_AT_FIRST = "a(n) = 2^(n+1) - 3 + floor(n/50)"
FIBONACCI = {"recurrence": "f(n) = f(n-1) + f(n-2)", "initial_values": "f(0) = 0, f(1) = 1"}


@pytest.mark.parametrize(
    ("arguments", "reply"),
    [
        ({**DOUBLING, "formula": "a(n) = 2^n - 3"}, "Wrong: `a(1) = 1`"),
        ({**DOUBLING, "formula": "a(n) = 4*n - 3"}, "Wrong: `a(n + 1) = 2*a(n) + 3` at n = 2"),
        ({**DOUBLING, "formula": "a(n) = (2^(n+1) - 3)*(n - 4)/(n - 4)"}, "Wrong"),
        ({**DOUBLING, "formula": AGREES_AT_FIRST}, "Wrong"),
        ({**DOUBLING, "formula": "a(n) = 2^(n+1) - 3 + floor(1/(1 + gcd(n, 1009 - n)^0*abs(n - 10^6)))"}, "Undecided"),
        ({**DOUBLING, "formula": "a(n) = 1/(1/0)"}, "Wrong"),
        ({**FIBONACCI, "formula": "f(k) = (((1+sqrt(5))/2)^k - ((1-sqrt(5))/2)^k)/sqrt(5)"}, "Holds"),
        ({"recurrence": "a(n+1) = (n+1)*a(n)", "initial_values": "a(0) = 2", "formula": "a(n) = 2*n!"}, "Holds"),
    ],
)
def test_a_closed_form_holds_only_by_an_identity(arguments, reply):
    assert call("check_closed_form", **arguments).content.startswith(reply)


def test_a_langgraph_agent_mends_its_input_and_gets_a_checked_answer():
    turns = in_turn(
        tool_call("evaluate", formula="3 +"),
        tool_call("evaluate", formula="3 + 1"),
        tool_call("solve_problem", problem="Make 24 from 4 6"),
        "Multiply them.",
    )
    with Server(turns) as server:
        agent = create_agent(load_model("openai:any", base_url=server.url), list(TOOLS.values()))
        messages = agent.invoke({"messages": [("user", "Make 24 from 6 and 3 + 1.")]})["messages"]
    refused, evaluated, solved = (message for message in messages if message.type == "tool")
    assert (refused.status, evaluated.content, solved.artifact["status"]) == ("error", "4", "proved")
    assert [tool["function"]["name"] for tool in server.requests[0].body["tools"]] == list(TOOLS)
