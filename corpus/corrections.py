"""A text never changes. A correction is a new text that takes its place."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from aparsin.accounts.models import User
from corpus.models import Text
from corpus.texts import add_text


def transliterations_of(text: Text) -> QuerySet[Text]:
    # Not another variety's: an oral one's only text is a transliteration made from the Persian.
    return text.derived.filter(variety=text.variety_id, role=Text.Role.TRANSLITERATION)


def twins_of(text: Text) -> QuerySet[Text]:
    """The sample's texts with the same words in the same variety, this one included."""
    return text.sample.texts.filter(variety=text.variety_id, digest=text.digest)


def retire_text(*, text: Text) -> None:
    """Take the text out of use, with the transliterations that spell it. Nothing is deleted."""
    transliterations_of(text).update(current=False)
    Text.objects.filter(id=text.id).update(current=False)
    text.current = False


def restore_text(*, text: Text) -> None:
    if not twins_of(text).filter(role=text.role, current=True).exists():
        Text.objects.filter(id=text.id).update(current=True)
        text.current = True


@transaction.atomic
def replace_text(*, old: Text, body: str, author: User | None, **fields: Any) -> Text:
    retire_text(text=old)
    inherited = {
        name: getattr(old, name)
        for name in ("variety_id", "orthography_id", "orthography_version", "made_from_id")
    }
    new = add_text(
        sample=old.sample,
        role=old.role,
        body=body,
        author=author,
        replaces=old,
        **inherited | fields,
    )
    if new.replaces_id == old.id:  # else the sample had these words already
        new.earlier_authors.set(authors_of(old) - {author and author.id})
    return new


def replace_wording(*, old: Text, body: str, author: User | None, **fields: Any) -> Text:
    """Correct someone else's text, in every role in which a sheet holds its words."""
    for twin in twins_of(old).filter(current=True).exclude(id=old.id):
        retire_text(text=twin)
    return replace_text(old=old, body=body, author=author, **fields)


def authors_of(text: Text) -> set[int]:
    earlier = set(text.earlier_authors.values_list("id", flat=True))
    return earlier | {text.author_id} if text.author_id else earlier


def latest_wording(text: Text) -> Text:
    """The text itself, or the last in its line of corrections."""
    while not text.current and (later := text.replacements.order_by("current", "id").last()):
        text = later
    return text
