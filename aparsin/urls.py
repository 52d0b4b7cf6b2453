from django.urls import include, path

api = [
    path("", include("aparsin.web.api_urls")),
    path("", include("annotation.workbench.api_urls")),
    path("projects/<slug:slug>/", include("annotation.agreement.api_urls")),
    path("projects/<slug:slug>/releases/", include("annotation.releases.api_urls")),
]

urlpatterns = [
    path("", include("aparsin.web.urls")),
    path("api/v1/", include(api)),
    path("accounts/", include("aparsin.accounts.urls")),
    path("", include("corpus.urls")),
    path("", include("corpus.community.urls")),
    path("", include("annotation.home.urls")),
    path("", include("annotation.workbench.urls")),
    path("", include("annotation.writing.urls")),
    path("", include("annotation.spreadsheets.urls")),
    path("", include("annotation.offline.urls")),
    path("", include("annotation.withdrawal.urls")),
    path("projects/<slug:slug>/assist/", include("annotation.assisting.urls")),
    path("", include("annotation.audio.urls")),
    path("projects/<slug:slug>/", include("annotation.deciding.urls")),
    path("projects/<slug:slug>/", include("annotation.quality.urls")),
    path("projects/<slug:slug>/", include("annotation.campaigns.urls")),
    path("projects/<slug:slug>/", include("annotation.browsing.urls")),
    path("projects/<slug:slug>/", include("annotation.overview.urls")),
    path("projects/<slug:slug>/orthographies/", include("corpus.orthographies.urls")),
    path("projects/<slug:slug>/import/", include("annotation.importing.urls")),
    path("projects/<slug:slug>/agreement/", include("annotation.agreement.urls")),
    path("projects/<slug:slug>/paper/", include("annotation.paper.urls")),
    path("projects/<slug:slug>/releases/", include("annotation.releases.urls")),
]
