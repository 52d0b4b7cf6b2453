"""Labelling by ear, with a clip at each step. A program hums the clips: no one's voice is here."""

from uuid import uuid4

from django.core.files.base import ContentFile

from annotation.audio.jobs import clip_job
from annotation.campaigns.opening import open_campaign
from annotation.queue.claiming import claim_items
from annotation.queue.recording import Submission, record_answers
from annotation.queue.settling import settle_project
from aparsin.jobs.running import no_progress
from corpus.audio.synthetic import hum
from corpus.catalogue import get_variety
from corpus.community.models import Membership
from corpus.models import Recording

VARIETY = "pes-esfahani"
RECORDED, APPROVED = 5, 3


def simulate_recording(*, simulated: list[Membership]) -> None:
    speaker, listener, *_others = simulated
    project, variety = speaker.project, get_variety(VARIETY)
    recording = open_campaign(project=project, kind="recording", variety=variety)
    # With the text, since a hum expresses no feeling.
    options = ["by_ear", "show_text"]
    open_campaign(project=project, kind="sentiment", variety=variety, options=options)

    items = claim_items(campaign_id=recording.id, user=speaker.user, count=RECORDED).items
    sounds = (hum(seconds=1.5, pitch=150 + 20 * turn) for turn in range(RECORDED))
    takes = [
        Submission(uuid4(), item.id, {}, file=ContentFile(sound, name="hum"))
        for item, sound in zip(items, sounds, strict=True)
    ]
    record_answers(user=speaker.user, submissions=takes)
    made = Recording.objects.filter(speaker=speaker.user)
    made.update(synthetic=True)
    for take in made:
        clip_job(progress=no_progress, recording_id=take.id)
    settle_project(project_id=project.id)

    approval = project.campaigns.get(kind="approval")
    items = claim_items(campaign_id=approval.id, user=listener.user, count=APPROVED).items
    approvals = [Submission(uuid4(), item.id, {"verdict": "approve"}) for item in items]
    record_answers(user=listener.user, submissions=approvals)
    settle_project(project_id=project.id)
