from annotation.models import Item
from annotation.queue.settling import settle_soon
from aparsin.jobs.running import Progress
from corpus.audio.faults import Unusable
from corpus.audio.storing import keep_clip, read_stored
from corpus.models import Recording


def clip_job(*, progress: Progress, recording_id: int) -> None:
    """Make the take's clip, or find its fault. Settling then passes it on or hands it back."""
    from corpus.audio.converting import make_clip  # loads PyAV, which nothing else needs

    recording = Recording.objects.select_related("text").get(id=recording_id)
    waiting = Recording.objects.filter(id=recording_id, standing=Recording.Standing.WAITING)
    try:
        if waiting.exists():
            keep_clip(recording=recording, clip=make_clip(read_stored(recording.original)))
    except Unusable as unusable:
        waiting.update(standing=Recording.Standing.FAULTY, fault=unusable.fault)
    finally:
        # Only a crash leaves it waiting, and then it would hold its sentence up for good.
        waiting.update(standing=Recording.Standing.FAULTY, fault="server")
        Item.objects.filter(answers__uuid=recording.answer_uuid).update(unsettled=True)
        settle_soon(recording.text.project_id)
