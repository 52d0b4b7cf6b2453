from django.db import models


class StoredReport(models.Model):
    """What the dashboard shows: the report as the last agreement job computed it."""

    project = models.OneToOneField("community.Project", models.CASCADE, related_name="+")
    varieties = models.JSONField()
    # The samples whose sentiment differs between varieties, from `DecidedLabels.differing`.
    differences = models.JSONField(default=dict)
    computed = models.DateTimeField()
    # What there was at that moment. No answer or text up to these ids is missing from it.
    last_answer = models.BigIntegerField()
    last_text = models.BigIntegerField()
    campaigns = models.JSONField()
    # The order of the labels, and whose answers were left out.
    rules = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"report of {self.computed}"
