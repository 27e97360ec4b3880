from django.utils.translation import gettext as _


class ExpressionError(ValueError):
    """Not an expression. `column` counts characters from 1, across line breaks."""

    def __init__(self, problem: str, column: int | None = None) -> None:
        self.problem = problem
        self.column = column or 1  # a node tree has no columns
        if column:
            problem = _("Column %(column)d: %(problem)s") % {"column": column, "problem": problem}
        super().__init__(problem)


class EvaluationError(ValueError):
    """An expression has no result for these values. The message never quotes one of them."""
