PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: run test lint messages

run: $(READY)
	$(BIN)/aparsin serve --demo $(ARGS)

test: $(READY)
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

# Needs GNU gettext.
messages: $(READY)
	$(BIN)/python -m django makemessages --settings tests.settings --locale fa \
		--ignore tests --no-location --no-obsolete --no-wrap
	msgfmt --check -o aparsin/locale/fa/LC_MESSAGES/django.mo aparsin/locale/fa/LC_MESSAGES/django.po

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv

$(READY): pyproject.toml uv.lock | $(BIN)/uv
	$(BIN)/uv sync --frozen --quiet --compile-bytecode --python $(BIN)/python
	touch $@
