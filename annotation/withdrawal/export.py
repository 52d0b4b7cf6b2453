"""All that one project holds of one person, as a ZIP."""

import json
from collections.abc import Iterable
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Q

from annotation.models import Answer
from corpus.audio.storing import read_stored
from corpus.community.models import Membership


def write_export(*, member: Membership, file: IO[bytes]) -> None:
    user, project = member.user, member.project
    # No item's text: some were labelled by ear so that their rater would never see them.
    answers = user.answers.filter(item__campaign__project=project).values(
        *("uuid", "value", "outcome", "current", "seconds", "received"),
        task=F("item__campaign__kind"),
        text=F("item__text"),
    )
    texts = project.texts.filter(Q(author=user) | Q(id__in=user.answers.values("made"))).values(
        "id", "variety", "role", "body", "standing", "current", "created"
    )
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:

        def write_lines(name: str, rows: Iterable[Any]) -> None:
            with archive.open(name, "w") as lines:
                for row in rows:
                    lines.write(f"{_to_json(row)}\n".encode())

        archive.writestr("profile.json", _to_json(_profile(member), indent=2))
        write_lines("consents.jsonl", member.consents.values("scope", "given", "withdrawn"))
        write_lines("answers.jsonl", map(_keeping_gold_hidden, answers.order_by("id").iterator()))
        write_lines("texts.jsonl", texts.order_by("id").iterator())
        write_lines("dictionary.jsonl", member.dictionary.values("variety", "term", "translation"))
        takes = []
        for take in user.recordings.filter(text__project=project).order_by("id"):
            name = f"audio/{take.id}.{take.container or 'bin'}"
            archive.writestr(name, read_stored(take.original), ZIP_STORED)
            takes.append({"file": name, "text": take.text_id, "standing": take.standing})
        write_lines("recordings.jsonl", takes)


def _keeping_gold_hidden(answer: Any) -> Any:
    is_test = answer["outcome"] == Answer.Outcome.TESTED
    return answer | {"outcome": Answer.Outcome.ANSWERED} if is_test else answer


def _to_json(value: Any, indent: int | None = None) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=indent)


def _profile(member: Membership) -> dict[str, Any]:
    return {
        "pseudonym": member.user.username,
        "email": member.user.email,
        "last_sign_in": member.user.last_login,
        "project": member.project.name,
        "role": member.role,
        "alias": member.alias,
        "credit_name": member.credit_name,
        "joined": member.joined,
        "paused": member.paused,
        "left_out_because": member.left_out_because,
        **{
            name: list(getattr(member, name).values_list("code", flat=True))
            for name in ("varieties", "native", "reads")
        },
    }
