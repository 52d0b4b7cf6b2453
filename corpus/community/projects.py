from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from aparsin.accounts.models import User
from aparsin.accounts.secrets import new_token
from aparsin.errors import Refusal
from aparsin.web.tags import digits
from corpus.community.members import add_member
from corpus.community.models import Project, Role

MAX_LABELS = 9  # one for each digit key
MAX_LABEL_LENGTH = 40


def get_project(slug: str) -> Project:
    try:
        return Project.objects.get(slug=slug)
    except Project.DoesNotExist:
        raise Refusal(_("There is no project “%(slug)s”.") % {"slug": slug}) from None


def get_or_create_project(*, slug: str) -> Project:
    try:
        Project._meta.get_field("slug").clean(slug, None)
    except ValidationError as error:
        raise Refusal(
            _("“%(slug)s” cannot name a project: use up to 50 Latin letters, digits and hyphens.")
            % {"slug": slug}
        ) from error
    return Project.objects.get_or_create(slug=slug, defaults={"name": slug})[0]


def free_slug(name: str) -> str:
    slug = slugify(name)[:40].strip("-")
    if slug and not Project.objects.filter(slug=slug).exists():
        return slug
    return f"{slug or 'project'}-{new_token(4)}"


@transaction.atomic
def start_project(*, name: str, coordinator: User) -> Project:
    project = Project.objects.create(slug=free_slug(name), name=name)
    add_member(project=project, user=coordinator, role=Role.COORDINATOR)
    return project


def split_list(typed: str) -> list[str]:
    """The parts of `a, b, c`, with a Latin or a Persian comma."""
    return [part.strip() for part in typed.replace("،", ",").split(",") if part.strip()]


def clean_labels(labels: Iterable[str]) -> list[str]:
    distinct = list(dict.fromkeys(label.lower() for label in labels))
    if not 2 <= len(distinct) <= MAX_LABELS or max(map(len, distinct)) > MAX_LABEL_LENGTH:
        raise Refusal(
            _("Give 2 to %(most)s different labels, of up to %(length)s characters each.")
            % {"most": digits(MAX_LABELS), "length": digits(MAX_LABEL_LENGTH)}
        )
    return distinct


def check_labels_stay(project: Project, labels: list[str]) -> None:
    """Labels may be added at any time, but answers, sent or not, may hold those there are."""
    dropped = [label for label in project.labels if label not in labels]
    if dropped and project.campaigns.filter(kind="sentiment").exists():
        raise Refusal(
            _("Labelling has begun, so these labels must stay: %(labels)s.")
            % {"labels": ", ".join(dropped)}
        )
