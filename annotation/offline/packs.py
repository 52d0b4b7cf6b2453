"""Work that is taken away, for days without a network."""

import gzip
import re
from dataclasses import dataclass

from django.template.loader import render_to_string

from annotation.kinds import kind_of
from annotation.models import Item, Lease
from annotation.queue.claiming import MAX_CLAIM, new_to, with_texts
from annotation.workbench.access import Seat
from annotation.workbench.cards import cards_context

PACK_DAYS = 28
PACK_SIZES = (25, 50, 100, 200, 500, MAX_CLAIM)
# The pages, scripts and font that make a pack open by itself, as they come over the network.
APP_BYTES = 100_000
CARDS_MEASURED = 20


@dataclass(frozen=True)
class Offer:
    count: int
    bytes: int

    @property
    def megabytes(self) -> float:
        return self.bytes / 10**6


def offers(seat: Seat) -> list[Offer]:
    """The sizes of pack that there is work for, each with its download, judged by a few cards."""
    campaign = seat.campaign
    if not campaign.is_open:
        return []
    held = seat.user.leases.filter(campaign=campaign, state=Lease.State.HELD, item__retired=False)
    on_offer = kind_of(campaign).on_offer(campaign, assisted=seat.helper is not None)
    new = new_to(seat.user, campaign).filter(on_offer, campaign=campaign, open_slots__gt=0)
    ids = [*held.values_list("item", flat=True), *new.values_list("id", flat=True)[:MAX_CLAIM]]
    if not ids:
        return []

    items = list(with_texts(Item.objects.filter(id__in=ids[:CARDS_MEASURED])))
    cards = render_to_string("workbench/cards.html", cards_context(seat, items))
    sound = sum(map(int, re.findall(r'<audio [^>]*data-bytes="(\d+)"', cards)))
    per_card = (len(gzip.compress(cards.encode())) + sound) / len(items)
    counts = sorted({min(size, len(ids)) for size in PACK_SIZES})
    return [Offer(count, APP_BYTES + round(count * per_card)) for count in counts]
