from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from aparsin.datafolder import exclusively


def prepare_store() -> None:
    """Create the tables, or bring those of an earlier version up to date."""
    with exclusively(settings.DATA_DIR):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)
