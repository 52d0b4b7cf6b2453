from annotation.models.answer import Answer
from annotation.models.campaign import Campaign
from annotation.models.decision import Decision
from annotation.models.item import Item
from annotation.models.lease import Cursor, Lease

__all__ = ["Answer", "Campaign", "Cursor", "Decision", "Item", "Lease"]
