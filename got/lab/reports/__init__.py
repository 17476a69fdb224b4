"""A summary as text, Markdown, CSV or a page with plots. All but CSV show the same tables."""
