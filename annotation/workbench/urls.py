from django.urls import path

from annotation.workbench import views

urlpatterns = [
    path("annotate/<int:campaign_id>/", views.workbench, name="workbench"),
    path("annotate/<int:campaign_id>/cards/", views.more_cards, name="more-cards"),
    path("annotate/<int:campaign_id>/answers/", views.own_answers, name="own-answers"),
    path("annotate/<int:campaign_id>/items/<int:item_id>/", views.revisit, name="revisit"),
]
