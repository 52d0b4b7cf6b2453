"""Texts that volunteers reported, and changes that they proposed."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from annotation.campaigns.access import overseen_campaigns
from annotation.deciding.texts import replace_as_lead, set_texts_aside
from annotation.models import Answer
from aparsin.errors import Refusal
from corpus.community.access import leads_variety
from corpus.community.audit import log_action
from corpus.community.models import Membership


def remarks_for(member: Membership) -> QuerySet[Answer]:
    campaigns = overseen_campaigns(member)
    return Answer.objects.filter(needs_attention=True, current=True, item__campaign__in=campaigns)


@transaction.atomic
def deal_with_remark(*, by: Membership, answer: Answer, agree: bool) -> None:
    if agree:
        _carry_out(by, answer)
    else:
        log_action(by, gettext_noop("Left a text as it is"), detail=answer.item.text_id)
    Answer.objects.filter(id=answer.id).update(needs_attention=False)


def _carry_out(by: Membership, answer: Answer) -> None:
    value, text, companion = answer.value, answer.item.text, answer.item.companion
    if not leads_variety(by, text.variety_id):
        raise Refusal(_("This text is in a variety that you do not lead. A coordinator can do it."))
    if "report" in value:
        set_texts_aside(by=by, text_ids=[text.id], aside=True)
        return
    moved = {}
    if value.get("variety", text.variety_id) != text.variety_id:
        moved = {
            "variety_id": value["variety"],
            "orthography_id": None,
            "orthography_version": None,
        }
    if "correction" in value:
        replace_as_lead(by=by, text=text, body=value["correction"], author=answer.user, **moved)
    elif moved:
        replace_as_lead(by=by, text=text, body=text.body, author=text.author, **moved)
    if companion and "translation_correction" in value:
        replace_as_lead(
            by=by, text=companion, body=value["translation_correction"], author=answer.user
        )
