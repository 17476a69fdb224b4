"""A LangGraph agent with the solver and the calculator as its tools.

It needs `pip install langchain`, and OPENAI_API_KEY or OPENAI_BASE_URL. GOT_MODEL names another model.
"""

import os

from langchain.agents import create_agent

from got import GraphOfThought, load_model
from got_tools import calculator_tools

agent = create_agent(
    load_model(os.environ.get("GOT_MODEL", "openai:gpt-4o-mini")),
    tools=[GraphOfThought().as_tool(), *calculator_tools()],
    system_prompt="Use the tools for all mathematics, and tell the user whether the answer was proved.",
)

question = "My cards are 1, 5, 5 and 5. Is there a way to make 24?"
for message in agent.invoke({"messages": [("user", question)]})["messages"]:
    message.pretty_print()
