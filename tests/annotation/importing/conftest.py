import pytest
from django.core.management.base import CommandError


@pytest.fixture
def load(aparsin, tmp_path):
    """Import each text as a file, into the project `study`."""

    def run(*contents, options="--variety def", name="sheet{}.csv"):
        paths = [tmp_path / name.format(number) for number in range(1, len(contents) + 1)]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return aparsin("import", *paths, "--project", "study", *options.split())

    return run


@pytest.fixture
def refusal(load):
    def message(*contents, **keywords):
        with pytest.raises(CommandError) as caught:
            load(*contents, **keywords)
        return str(caught.value)

    return message
