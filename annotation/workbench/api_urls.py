from django.urls import path

from annotation.workbench import api

urlpatterns = [
    path("answers/", api.AnswersView.as_view(), name="api-answers"),
    path("campaigns/", api.CampaignsView.as_view(), name="api-campaigns"),
    path("campaigns/<int:campaign_id>/claim/", api.ClaimView.as_view(), name="api-claim"),
]
