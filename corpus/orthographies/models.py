from django.db import models

from aparsin.jobs.models import Job


class CheckReport(models.Model):
    """A member's latest run of "check all texts"."""

    member = models.ForeignKey("community.Membership", models.CASCADE, related_name="+")
    job = models.OneToOneField(Job, models.CASCADE, related_name="+")
    # Variety code → {"texts", "flagged", "checks": {id: texts}, "transliterations", "unwritten"}
    varieties = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member"], name="one_check_report_each")]

    def __str__(self) -> str:
        return f"checks for {self.member}"


class Flag(models.Model):
    """That a check flagged a text. It quotes none of it, so a withdrawal has nothing to erase."""

    report = models.ForeignKey(CheckReport, models.CASCADE, related_name="flags")
    # A report never stands in the way of deleting a text.
    text = models.ForeignKey(
        "corpus.Text", models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    check_id = models.CharField(max_length=40)

    def __str__(self) -> str:
        return f"{self.check_id} on text {self.text_id}"
