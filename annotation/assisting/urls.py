from django.urls import path

from annotation.assisting import views

urlpatterns = [
    path("", views.people, name="assist"),
    path("new/", views.person, name="new-assisted-person"),
    path("<int:member_id>/", views.person, name="assisted-person"),
]
