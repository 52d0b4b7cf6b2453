from django.apps import AppConfig
from django.db.models.signals import post_migrate


class CorpusConfig(AppConfig):
    name = "corpus"

    def ready(self) -> None:
        from corpus.catalogue import load_built_in_varieties  # models load after this module

        post_migrate.connect(load_built_in_varieties, sender=self)
