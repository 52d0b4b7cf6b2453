from typing import Any

from django import template

from annotation.audio.overview import count_takes, why_items_wait
from annotation.kinds import kind_of
from annotation.models import Campaign

register = template.Library()


@register.simple_tag(takes_context=True)
def text_is_hidden(context: dict[str, Any]) -> bool:
    """Whether the page's campaign keeps its texts from this rater."""
    campaign = context["campaign"]
    return kind_of(campaign).hides_text(campaign, assisted=bool(context["seat"].helper))


@register.simple_tag
def waiting_for_clips(campaign: Campaign) -> dict[str, Any]:
    causes = why_items_wait(campaign)
    return {"causes": causes, "total": sum(wait.count for wait in causes)}


register.simple_tag(count_takes, name="takes_by_standing")
