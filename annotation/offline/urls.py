from django.urls import path

from annotation.offline import views, wiping

urlpatterns = [
    path("annotate/<int:campaign_id>/offline/", views.take_offline, name="take-offline"),
    path("annotate/<int:campaign_id>/offline/cards/", views.pack_cards, name="pack-cards"),
    path("annotate/<int:campaign_id>/offline/shell/", views.pack_shell, name="pack-shell"),
    path("outbox/", views.device, name="outbox"),
    path("outbox/upload/", views.upload_outbox, name="upload-outbox"),
    path("wipe/", wiping.wipe, name="wipe"),
    path("service-worker.js", views.service_worker, name="service-worker"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]
