from django.urls import path

from annotation.campaigns import views

urlpatterns = [
    path("", views.campaign_list, name="campaigns"),
    path("studies/new/", views.new_study, name="new-study"),
    path("campaigns/new/<slug:kind>/", views.new_campaign, name="new-campaign"),
    path("campaigns/<int:campaign_id>/", views.campaign_page, name="campaign"),
    path("campaigns/<int:campaign_id>/state/", views.switch_campaign, name="switch-campaign"),
]
