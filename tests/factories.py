"""Short ways to set a project up. The sentences in tests are model-written."""

import os
from functools import cache
from itertools import count
from uuid import uuid4

from django.contrib.auth.hashers import get_hasher, make_password
from django.core.files.base import ContentFile
from django.test import Client

from annotation.campaigns.opening import open_campaign
from annotation.queue.claiming import claim_items
from annotation.queue.recording import Submission, record_answers
from annotation.queue.settling import settle_project
from aparsin.accounts.users import create_user, issue_token
from aparsin.jobs.models import Job
from aparsin.jobs.running import run_job
from corpus.audio.synthetic import hum
from corpus.catalogue import get_variety
from corpus.community.members import add_member
from corpus.community.projects import get_or_create_project
from corpus.models import Sample
from corpus.texts import add_text
from tests import PASSWORD

# Several processes may add to one store.
_numbers = count(os.getpid() % 1000 * 10_000)
_hashed_password = cache(lambda: make_password(PASSWORD, hasher=QuickHasher()))


class QuickHasher(get_hasher().__class__):
    iterations = 1


def make_project(slug="study"):
    return get_or_create_project(slug=slug)


def make_member(project, name=None, role="volunteer", varieties=("def",), **fields):
    user = create_user(username=name or f"member{next(_numbers)}", password=None)
    user.is_active, user.password = True, _hashed_password()
    user.save()
    fields.setdefault("consent", ["text"])
    return add_member(project=project, user=user, role=role, varieties=varieties, **fields)


def make_text(project, body=None, variety="def", translation=None, sample=None, **fields):
    """An original in a sample of its own, with a Persian translation if one is given."""
    number = next(_numbers)
    sample = sample or Sample.objects.create(project=project, key=f"s{number}")
    fields.setdefault("role", "original")
    text = add_text(sample=sample, variety_id=variety, body=body or f"جمله {number}", **fields)
    if translation:
        add_text(
            sample=sample, variety_id="pes", role="translation", body=translation, made_from=text
        )
    return text


def make_campaign(project, kind="sentiment", variety="def", texts=0, **fields):
    for _ in range(texts):
        make_text(project, variety=variety)
    return open_campaign(project=project, kind=kind, variety=get_variety(variety), **fields)


def claim(member, campaign, count=1000):
    return claim_items(campaign_id=campaign.id, user=member.user, count=count).items


def answer(member, item, supersedes=None, **value):
    submission = Submission(id=uuid4(), item=item.id, value=value, supersedes=supersedes)
    [receipt] = record_answers(user=member.user, submissions=[submission])
    assert receipt.status == "stored", receipt.reason
    return submission.id


def record(member, item, sound=None, supersedes=None):
    """Send a take. `run_jobs` then makes its clip."""
    file = ContentFile(hum() if sound is None else sound, name="note from Ali.ogg")
    submission = Submission(id=uuid4(), item=item.id, value={}, supersedes=supersedes, file=file)
    [receipt] = record_answers(user=member.user, submissions=[submission])
    assert receipt.status == "stored", receipt.reason
    return submission.id


def give_clips(project, variety="def", seconds=0.5):
    """An approved synthetic clip for each of the variety's texts."""
    speaker, listener = (make_member(project, varieties=[variety]) for _ in range(2))
    sound = hum(seconds=seconds)
    for item in claim(speaker, make_campaign(project, "recording", variety)):
        record(speaker, item, sound)
    run_jobs()
    settle_project(project_id=project.id)
    for item in claim(listener, project.campaigns.get(kind="approval", variety=variety)):
        answer(listener, item, verdict="approve")
    settle_project(project_id=project.id)


def label_all(member, campaign, labels):
    """Give the campaign's items these labels, in order. None leaves an item out."""
    for item, label in zip(campaign.items.order_by("id"), labels, strict=True):
        if label is not None:
            answer(member, item, label=label)


def browser_of(member):
    client = Client()
    client.force_login(member.user)
    return client


def api_of(member):
    return Client(headers={"Authorization": f"Token {issue_token(user=member.user)}"})


def run_jobs():
    """Run every waiting job now, and those that they queue."""
    while job := Job.objects.filter(state="queued").order_by("run_after").first():
        run_job(job.id)
