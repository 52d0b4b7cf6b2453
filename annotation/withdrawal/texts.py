"""Which texts go with a person, and what is left of them."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import F, Q

from annotation.kinds.review import take_back
from annotation.models import Answer
from annotation.models.answer import VOTES
from aparsin.accounts.models import User
from aparsin.accounts.secrets import new_token
from corpus.models import Sample, Text
from corpus.models.sample import sample_key
from corpus.orthographies.models import Flag


def pass_on_shared_texts(user: User, sample_ids: Collection[int]) -> None:
    """Words that someone else typed too, without seeing them, are that person's work as well."""
    typed_too = Answer.objects.filter(
        VOTES,
        made__sample__in=sample_ids,
        made__author=user,
        made__earlier_authors=None,
        item__campaign__kind__in=["translation", "transliteration"],
    ).exclude(user=user)
    for text, typist in typed_too.order_by("-id").values_list("made", "user"):
        Text.objects.filter(id=text).update(author=typist)


def texts_to_erase(user: User, sample_ids: Collection[int]) -> list[Text]:
    """The person's texts in these samples, and those that reproduce one, at any remove.

    Someone else's translation into another variety is in their own words, and stays.
    """
    texts = Text.objects.filter(sample__in=sample_ids)
    by_id = {text.id: text for text in texts.defer("body", "folded", "extra")}
    copies = defaultdict(list)
    for text in by_id.values():
        if text.replaces_id:
            copies[text.replaces_id].append(text.id)
        source = by_id.get(text.made_from_id or 0)
        if source and (source.variety_id == text.variety_id or source.digest == text.digest):
            copies[source.id].append(text.id)

    theirs = texts.filter(Q(author=user) | Q(earlier_authors=user))
    waiting, found = list(theirs.values_list("id", flat=True)), set()
    while waiting:
        if (text_id := waiting.pop()) not in found:
            found.add(text_id)
            waiting += copies[text_id]
    return [by_id[text_id] for text_id in sorted(found)]


def erase_texts(user: User, texts: list[Text]) -> None:
    """Leave tombstones, and put back in use what the erased texts had corrected."""
    ids = {text.id for text in texts}
    for text in texts:
        if (text.role, text.author_id, text.replaces_id) == (Text.Role.ORIGINAL, user.id, None):
            # Its key is a hash of the sentence, which would confirm a guess.
            key = sample_key("withdrawn", new_token())
            Sample.objects.filter(id=text.sample_id).update(key=key, source="")

    Text.earlier_authors.through.objects.filter(text__in=ids).delete()
    Flag.objects.filter(text__in=ids).delete()
    Text.objects.filter(id__in=ids).update(
        body="",
        folded="",
        digest=F("id"),  # so that no two tombstones pass for the same words
        extra={},
        author=None,
        made_from=None,
        replaces=None,
        current=False,
        standing=Text.Standing.UNJUDGED,
    )
    for text in texts:
        if text.replaces_id and text.replaces_id not in ids:
            take_back(Text.objects.get(id=text.id), Text.objects.get(id=text.replaces_id))
