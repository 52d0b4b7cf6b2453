from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class CorpusConfig(AppConfig):
    name = "corpus"
    verbose_name = _("Catalogue of varieties")

    def ready(self) -> None:
        from corpus.catalogue import load_built_in_varieties  # models load after this module

        post_migrate.connect(load_built_in_varieties, sender=self)
