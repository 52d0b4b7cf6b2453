from typing import Any

from django.urls import reverse
from django.utils.http import urlencode

from corpus.community.models import Project


class Links:
    """Addresses in one project. A matrix has a thousand, so each page is looked up once."""

    def __init__(self, project: Project) -> None:
        self.slug = project.slug
        self._texts = self.to("texts")

    def to(self, page: str, *parts: object, **query: str) -> str:
        return reverse(page, args=[self.slug, *parts], query=query)

    def texts(self, **filters: Any) -> str:
        return f"{self._texts}?{urlencode(filters, doseq=True)}"
