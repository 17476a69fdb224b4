"""What the verifier returns: its findings, with the ways to show them."""

from dataclasses import dataclass
from io import StringIO

from got.verifying.findings import Findings


@dataclass(frozen=True)
class Verification(Findings):
    def to_text(self) -> str:
        from got.views.terminal import Terminal

        Terminal(stream := StringIO()).show_verification(self)
        return stream.getvalue()

    def to_html(self) -> str:
        """A whole page, which works offline."""
        from got.views.marked_page import page

        return page(self)

    def _repr_html_(self) -> str:
        from got.views.marked_page import article
        from got.views.page import in_notebook

        return in_notebook(article(self))
