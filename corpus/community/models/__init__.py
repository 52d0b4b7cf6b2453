from corpus.community.models.action import Action
from corpus.community.models.consent import Consent
from corpus.community.models.invite import Invite
from corpus.community.models.membership import Membership, Role
from corpus.community.models.project import Project

__all__ = ["Action", "Consent", "Invite", "Membership", "Project", "Role"]
