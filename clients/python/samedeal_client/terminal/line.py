"""A piece of text on a page."""

from rich.text import Text
from textual.widgets import Static


class Line(Static):
    """Shows `Text` alone, and repaints only when it differs."""

    def show(self, text: Text) -> None:
        if text != self.content:
            self.update(text, layout=not self.styles.height or self.styles.height.is_auto)
