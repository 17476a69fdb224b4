"""The solver between a prompt and a formatter. It needs no model and no key."""

from langchain_core.prompts import PromptTemplate

from got import GraphOfThought, Result


def summary(result: Result) -> str:
    return f"{result.answer or result.reason} ({result.status})"


chain = PromptTemplate.from_template("Make {target} from {hand}") | GraphOfThought() | summary

for line in chain.batch([{"target": 24, "hand": "3 3 8 8"}, {"target": 100, "hand": "1 2 3"}]):
    print(line)
