from django.urls import path

from annotation.deciding import views

urlpatterns = [
    path("disputes/", views.next_dispute, name="disputes"),
    path("disputes/<int:item_id>/", views.rule, name="rule"),
    path("rulings/", views.rulings, name="rulings"),
    path("remarks/", views.remarks, name="remarks"),
]
