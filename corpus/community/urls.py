from django.urls import include, path

from corpus.community.views import joining, log, people, projects, resets

in_project = [
    path("me/", projects.profile, name="profile"),
    path("settings/", projects.project_settings, name="project-settings"),
    path("log/", log.audit_log, name="audit-log"),
    path("people/", people.people, name="people"),
    path("people/<int:member_id>/", people.person, name="person"),
    path("people/<int:member_id>/reset-link/", resets.reset_link, name="reset-link"),
    path("invites/new/", people.new_invite, name="new-invite"),
    path("invites/<int:invite_id>/revoke/", people.revoke_invite, name="revoke-invite"),
]

urlpatterns = [
    path("join/<str:token>/", joining.join, name="join"),
    path("setup/<str:token>/", joining.setup, name="setup"),
    path("reset/<str:token>/", resets.reset, name="reset"),
    path("new-project/", projects.new_project, name="new-project"),
    path("projects/<slug:slug>/", include(in_project)),
]
