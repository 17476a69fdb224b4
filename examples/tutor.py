"""A small tutor: it checks the student's work with a tool, and its own replies are checked before they are shown.

It needs OPENAI_API_KEY or OPENAI_BASE_URL. GOT_MODEL names another model.
"""

import os

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from got import GraphOfThought, Guard, Verifier, load_model

tutor = create_agent(
    load_model(os.environ.get("GOT_MODEL", "openai:gpt-4o-mini")),
    tools=[Verifier().as_tool(), GraphOfThought().as_tool()],
    middleware=[Guard(retries=1)],
    checkpointer=InMemorySaver(),
    system_prompt="You are a mathematics tutor. Check the student's work with the tools, and explain any mistake.",
)

question = "I had to solve x^2 - 5x + 6 = 0, and got x = 2. Is that all?"
messages = tutor.invoke({"messages": [("user", question)]}, {"configurable": {"thread_id": "lesson"}})["messages"]
for message in messages:
    message.pretty_print()
print("The check of the tutor's reply:", messages[-1].response_metadata["verification"]["verdict"])
