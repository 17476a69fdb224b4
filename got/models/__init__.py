"""The one door to any chat model: loading, budgets, concurrency, retries and odd replies."""
