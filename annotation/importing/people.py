from functools import lru_cache

from annotation.importing.records import Person
from aparsin.accounts.models import User
from corpus.community.members import imported_person
from corpus.community.models import Membership, Project
from corpus.script.folding import fold


@lru_cache(maxsize=4096)
def same_person(person: Person) -> Person:
    """Equal for two spellings of one name, as VOL_1 and Vol_1."""
    scope, name = person
    return scope, fold(name)


class People:
    """The accounts of those whom sheets name."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.refresh()

    def refresh(self) -> None:
        imported = Membership.objects.filter(project=self.project.pk).exclude(import_scope="")
        self.users: dict[Person, User] = {
            same_person((member.import_scope, member.imported_as)): member.user
            for member in imported.select_related("user")
        }

    def find(self, person: Person) -> User | None:
        return self.users.get(same_person(person))

    def get_or_add(self, person: Person) -> User:
        if user := self.find(person):
            return user
        scope, name = person
        user = imported_person(project=self.project, scope=scope, name=name).user
        self.users[same_person(person)] = user
        return user
