"""A measured figure beside its target, and the table of them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    """With neither bound, a figure that has no target."""

    what: str
    figure: float
    at_most: float | None = None
    at_least: float | None = None

    @property
    def target(self):
        if self.at_most is not None:
            return f"≤ {self.at_most:g}"
        return "" if self.at_least is None else f"≥ {self.at_least:g}"

    @property
    def verdict(self):
        if not self.target:
            return ""
        if self.at_most is not None:
            return "met" if self.figure <= self.at_most else "MISSED"
        return "met" if self.figure >= self.at_least else "MISSED"


def print_table(results):
    """In Markdown, for docs/performance.md."""
    rows = [(r.what, f"{round(r.figure, 2):g}", r.target, r.verdict) for r in results]
    width = max((len(what) for what, *_ in rows), default=4)
    rule = ("-" * width, "-------:", "-----:", "-" * 7)
    for what, figure, target, verdict in [("What", "Measured", "Target", "Verdict"), rule, *rows]:
        print(f"| {what:{width}} | {figure:>8} | {target:>6} | {verdict:7} |")
