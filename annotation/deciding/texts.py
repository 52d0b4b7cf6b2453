"""What a lead can do to a text directly."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from annotation.queue.settling import follow_samples, refresh_agreement_soon
from annotation.queue.slots import lock_campaigns
from aparsin.accounts.models import User
from aparsin.errors import Refusal
from corpus.community.access import led_varieties
from corpus.community.audit import log_action
from corpus.community.models import Membership
from corpus.corrections import replace_wording
from corpus.models import Text
from corpus.texts import clean_body


@transaction.atomic
def set_texts_aside(*, by: Membership, text_ids: Collection[int], aside: bool) -> int:
    """Reject texts whatever their votes, or lift that. How many changed."""
    campaigns = lock_campaigns(by.project.campaigns.all())
    texts = by.project.texts.filter(id__in=text_ids, set_aside=not aside)
    if (led := led_varieties(by)) is not None:
        texts = texts.filter(variety__in=led)
    samples = set(texts.values_list("sample", flat=True))
    if changed := texts.update(set_aside=aside):
        follow_samples(campaigns, samples)
        verb = gettext_noop("Set texts aside") if aside else gettext_noop("Restored texts")
        log_action(by, verb, detail=changed)
        refresh_agreement_soon(by.project_id)
    return changed


def correct_text(*, by: Membership, text: Text, body: str) -> Text:
    return replace_as_lead(by=by, text=text, body=body, author=by.user)


@transaction.atomic
def replace_as_lead(
    *, by: Membership, text: Text, body: str, author: User | None, **fields: Any
) -> Text:
    """`author` is whoever worded the new text, since it is published under their consent."""
    campaigns = lock_campaigns(by.project.campaigns.all())
    text.refresh_from_db()
    if not text.current:
        raise Refusal(_("This text has been corrected meanwhile."))
    if not (body := clean_body(body)):
        raise Refusal(_("The text is empty."))
    if body == text.body and not fields:
        return text
    new = replace_wording(old=text, body=body, author=author, **fields)
    follow_samples(campaigns, [text.sample_id])
    log_action(by, gettext_noop("Corrected a text"), detail=text.id)
    refresh_agreement_soon(by.project_id)
    return new
