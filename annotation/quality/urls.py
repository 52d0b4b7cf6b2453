from django.urls import path

from annotation.quality import views

urlpatterns = [
    path("quality/", views.quality, name="quality"),
    path("quality/people/<int:member_id>/", views.person, name="person-quality"),
    path("campaigns/<int:campaign_id>/known/", views.known_answers, name="known-answers"),
]
