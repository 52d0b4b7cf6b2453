import logging
import re

SECRET_PATH = re.compile(r"(/(?:join|setup|key|reset|withdrawals)/)[^/\s]+")


class HideSecretPaths(logging.Filter):
    """An error names the page it came from, and some pages' addresses let a person in."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = SECRET_PATH.sub(r"\1…", record.getMessage()), None
        return True
