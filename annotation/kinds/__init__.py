"""The kinds of work. Each module here that defines `kind` is one."""

import pkgutil
from functools import cache
from importlib import import_module

from annotation.kinds.base import Kind
from annotation.models import Campaign


@cache
def all_kinds() -> dict[str, Kind]:
    modules = (
        import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
    )
    kinds: list[Kind] = [module.kind for module in modules if hasattr(module, "kind")]
    return {kind.name: kind for kind in sorted(kinds, key=lambda kind: kind.step)}


def kind_of(campaign: Campaign) -> Kind:
    return all_kinds()[campaign.kind]
