"""The paper's method with no rules and no calculator: a large model proposes, a small one inspects, and you watch.

It needs OPENAI_API_KEY or OPENAI_BASE_URL.
"""

import asyncio

from got import GraphOfThought, load_model

solver = GraphOfThought(
    llm=load_model("openai:gpt-4o"),
    inspector_llm=load_model("openai:gpt-4o-mini"),
    inspectors=3,
    rules=False,
    calculator=False,
    max_calls=60,
)


async def main() -> None:
    async for event in solver.astream_events("Make 24 from 2 3 4 5"):
        data = event["data"]
        if event["event"] == "on_custom_event" and event["name"] == "verdict":
            print(f"{data['goal']}: {data['move']}: {data['outcome']} {data['reason']}")
        elif event["event"] == "on_chain_end" and not event["parent_ids"]:
            result = data["output"]
            print(f"{result.answer or result.reason} ({result.status}, {result.usage.calls} calls)")


asyncio.run(main())
