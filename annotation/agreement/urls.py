from django.urls import path

from annotation.agreement import views

urlpatterns = [
    path("", views.dashboard, name="agreement"),
    path("varieties/<slug:code>/", views.variety_page, name="agreement-variety"),
    path("differences/", views.differences_page, name="agreement-differences"),
    path(
        "differences/<slug:code>/<slug:other>/",
        views.differences_page,
        name="agreement-differences",
    ),
]
