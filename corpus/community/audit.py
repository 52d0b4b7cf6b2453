from aparsin.accounts.models import User
from corpus.community.models import Action, Membership, Project


def log_action(
    actor: Membership | Project,
    verb: str,
    *,
    by: User | None = None,
    about: Membership | None = None,
    detail: object = "",
) -> None:
    """Note what a lead or coordinator did, or, given the project, what `by` or a command did.

    Mark `verb` with gettext_noop. Put no one's name or words into `detail`.
    """
    project, by = (actor, by) if isinstance(actor, Project) else (actor.project, actor.user)
    Action.objects.create(project=project, by=by, verb=verb, about=about, detail=str(detail))
