"""The solver, the verifier and the calculator as an MCP server."""

import inspect
from collections.abc import Awaitable, Iterable
from typing import Annotated, Any

from langchain_core.tools import BaseTool
from mcp.server import MCPServer
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import BaseModel, Field

from got.errors import ModelError


def server(tools: Iterable[BaseTool]) -> MCPServer:
    served = MCPServer("got-solver", log_level="WARNING")
    for tool in tools:
        _add(served, tool)
    return served


def _add(served: MCPServer, tool: BaseTool) -> None:
    async def call(**arguments: Any) -> CallToolResult:
        return await _result(tool.ainvoke({"type": "tool_call", "id": "mcp", "name": tool.name, "args": arguments}))

    # The SDK takes a tool's schema from its function's signature.
    call.__signature__ = _signature(tool)  # type: ignore[attr-defined]
    served.add_tool(call, tool.name, description=tool.description, annotations=ToolAnnotations(read_only_hint=True))


def _signature(tool: BaseTool) -> inspect.Signature:
    """A client may send any text that looks like JSON, and the SDK leaves it alone only where the type is `str`."""
    assert isinstance(tool.args_schema, type) and issubclass(tool.args_schema, BaseModel)
    parameters = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=inspect.Parameter.empty if field.is_required() else "",
            annotation=Annotated[str, Field(description=field.description, coerce_numbers_to_str=True)],
        )
        for name, field in tool.args_schema.model_fields.items()
    ]
    return inspect.Signature(parameters)


async def _result(replying: Awaitable[Any]) -> CallToolResult:
    try:
        message = await replying
    except ModelError as error:
        return CallToolResult(content=[TextContent(text=f"Error: {error}")], is_error=True)
    found = message.artifact or {"result": message.text}
    is_error = message.status == "error" or found.get("status") == "error" or found.get("error", False)
    return CallToolResult(content=[TextContent(text=message.text)], structured_content=found, is_error=is_error)
