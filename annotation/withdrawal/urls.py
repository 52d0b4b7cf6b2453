from django.urls import path

from annotation.withdrawal import views

urlpatterns = [
    path("projects/<slug:slug>/me/data/", views.my_data, name="my-data"),
    path("projects/<slug:slug>/me/withdraw/<slug:scope>/", views.confirm, name="withdraw"),
    path("withdrawals/<uuid:withdrawal_id>/", views.progress, name="withdrawal"),
]
