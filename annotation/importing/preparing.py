"""The project, labels and variety that an import's options ask for."""

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.importing.names import VarietyNames
from annotation.importing.options import Options
from aparsin.errors import Refusal
from aparsin.web.tags import digits
from corpus.catalogue import add_variety, get_variety
from corpus.community.models import Project
from corpus.community.projects import check_labels_stay, clean_labels, get_or_create_project
from corpus.models import Variety
from corpus.texts import clean_body

MAX_NOTE_LENGTH = 200


@transaction.atomic
def prepare_project(*, slug: str, options: Options) -> Project:
    project = get_or_create_project(slug=slug)
    if options.labels:
        labels = clean_labels(options.labels)
        check_labels_stay(project, labels)
        project.labels = labels
        project.save(update_fields=["labels"])
    if options.variety_name and not Variety.objects.filter(code=options.variety).exists():
        add_variety(code=options.variety, name=options.variety_name)
    return project


@transaction.atomic
def rehearse(*, slug: str, options: Options) -> tuple[Project, VarietyNames]:
    """Check the options, and give the project and catalogue as they will be. Nothing stays."""
    for note in (options.source, options.licence):
        if len(clean_body(note)) > MAX_NOTE_LENGTH:
            raise Refusal(
                _("A source or a licence may have %(limit)s characters.")
                % {"limit": digits(MAX_NOTE_LENGTH)}
            )
    if options.variety_name and not options.variety:
        raise Refusal(_("--variety-name needs --variety, with a code for it."))
    is_new = not Project.objects.filter(slug=slug).exists()
    project = prepare_project(slug=slug, options=options)
    if options.translated_into:
        get_variety(options.translated_into)
    if options.variety:
        try:
            get_variety(options.variety)
        except Refusal as refusal:
            advice = _("To add it, give --variety-name NAME too.")
            raise Refusal(f"{refusal} {advice}") from refusal
    varieties = VarietyNames(
        Variety.objects.all(), chosen=options.variety, chosen_name=options.variety_name
    )
    transaction.set_rollback(True)
    if is_new:
        project.pk = None
    return project, varieties
