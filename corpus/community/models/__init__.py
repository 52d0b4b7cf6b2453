from corpus.community.models.action import Action
from corpus.community.models.consent import Consent
from corpus.community.models.invite import Invite
from corpus.community.models.membership import Membership, Role
from corpus.community.models.project import Project
from corpus.community.models.reset_link import ResetLink

__all__ = ["Action", "Consent", "Invite", "Membership", "Project", "ResetLink", "Role"]
