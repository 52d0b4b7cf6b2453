from django.urls import include, path

from aparsin.accounts import views

urlpatterns = [
    path("me/", views.account, name="account"),
    path("tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
    path("recovery-code/", views.renew_recovery_code, name="renew-recovery-code"),
    path("recover/", views.recover, name="recover"),
    path("", include("allauth.account.urls")),
]
