"""The solver and the verifier in other people's programs: agents, evaluations and MCP clients."""
