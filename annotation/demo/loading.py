"""A small project in mid-campaign. Its sentences are model-written, its answers simulated."""

from pathlib import Path

from django.db import transaction

from annotation.demo.simulating import simulate_study
from annotation.importing.options import Options
from annotation.importing.running import import_files
from annotation.releases.starting import start_release
from aparsin.accounts.secrets import new_readable_code, new_token
from aparsin.accounts.users import create_user, find_user
from corpus.community.members import add_member
from corpus.community.models import Membership, Project, Role
from corpus.community.projects import free_slug

SENTENCES = Path(__file__).with_name("made_up_sentences.tsv")
VARIETIES = ["pes-shirazi", "pes-esfahani", "prs-kabuli", "tgk"]
# Marks the accounts whose passwords we may reset; people who joined by invite keep theirs.
SIGN_IN_SCOPE = "demo sign-in"


@transaction.atomic
def load_demo() -> list[tuple[str, str]]:
    """Make the demo unless it is there, and return its sign-ins with new passwords."""
    project = Project.objects.filter(is_demo=True).first() or _make_project()
    sign_ins = []
    for member in project.memberships.filter(import_scope=SIGN_IN_SCOPE).order_by("id"):
        password = new_readable_code(groups=3)
        member.user.set_password(password)
        member.user.save(update_fields=["password"])
        sign_ins.append((member.user.username, password))
    return sign_ins


def _make_project() -> Project:
    project = Project.objects.create(
        slug=free_slug("demo"), name="Demo", licence="CC0-1.0", is_demo=True
    )
    members = {role: _add_sign_in(project, role) for role in reversed(Role)}
    with SENTENCES.open("rb") as file:
        options = Options(licence=project.licence)
        import_files(slug=project.slug, files=[(SENTENCES.name, file)], options=options)
    simulate_study(coordinator=members[Role.COORDINATOR], volunteer=members[Role.VOLUNTEER])
    start_release(project=project, name="v0.1", started_by=members[Role.COORDINATOR].user)
    return project


def _add_sign_in(project: Project, role: Role) -> Membership:
    name = f"demo-{role}"
    if find_user(name):
        name += f"-{new_token(4)}"
    member = add_member(
        project=project,
        user=create_user(username=name, password=new_token()),
        role=role,
        varieties=VARIETIES,
        native=VARIETIES[:1],
        reads=["pes", "eng"],
        consent=["text"],
    )
    member.import_scope, member.imported_as = SIGN_IN_SCOPE, name
    member.save()
    return member
