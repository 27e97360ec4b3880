from cards.admin.editor import CardTemplateAdmin
from cards.admin.forms import PublishForm
from cards.admin.problems import CardProblemAdmin

__all__ = ["CardProblemAdmin", "CardTemplateAdmin", "PublishForm"]
