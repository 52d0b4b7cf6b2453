"""Django's admin site, for the catalogue alone: projects' data never shows in it."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _

from aparsin.accounts.models import User
from aparsin.web.forms import DecimalInput
from corpus.community.access import may_start_projects
from corpus.models import Variety


def _is_operator(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_operator


class CatalogueSite(admin.AdminSite):
    site_header = site_title = _("Catalogue of varieties")

    def has_permission(self, request: HttpRequest) -> bool:
        return isinstance(request.user, User) and may_start_projects(request.user)

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.user.is_authenticated:
            raise PermissionDenied(_("Only coordinators may do this."))
        return redirect_to_login(reverse("admin:index"))


site = CatalogueSite()


@admin.register(Variety, site=site)
class VarietyAdmin(admin.ModelAdmin):
    """Coordinators add. Every project shares these rows, so only the operator changes them."""

    list_display = ["code", "name", "persian_name", "parent", "script", "oral"]
    search_fields = ["code", "name", "persian_name", "other_names"]
    formfield_overrides = {models.FloatField: {"widget": DecimalInput}}

    def get_readonly_fields(self, request: HttpRequest, obj: Variety | None = None) -> list[str]:
        return ["code"] if obj else []

    def has_module_permission(self, request: HttpRequest) -> bool:
        return site.has_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Variety | None = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Variety | None = None) -> bool:
        return _is_operator(request)

    def has_delete_permission(self, request: HttpRequest, obj: Variety | None = None) -> bool:
        return False  # the confirmation page would list the texts, of any project, that use it

    def history_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not _is_operator(request):
            raise PermissionDenied  # it names other projects' coordinators
        return super().history_view(request, *args, **kwargs)
