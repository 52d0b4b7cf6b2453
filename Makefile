PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: run test test-slow lint messages

run: $(READY)
	$(BIN)/aparsin serve --demo $(ARGS)

test: $(READY)
	$(BIN)/pytest -n 2 --dist loadfile -m "not slow" $(ARGS)

test-slow: $(READY)
	$(BIN)/pytest -n 2 -m slow $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

# Needs GNU gettext. The creation date is dropped, so that only a change of messages changes a file.
messages: $(READY)
	$(BIN)/python -m django makemessages --settings tests.settings --all \
		--ignore tests --add-location file --no-obsolete --no-wrap
	for po in aparsin/locale/*/LC_MESSAGES/django.po; do \
		grep -v '^"POT-Creation-Date:' $$po > $$po.new && mv $$po.new $$po && \
		msgfmt --check --statistics -o $${po%.po}.mo $$po || exit 1; \
	done

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv

$(READY): pyproject.toml uv.lock | $(BIN)/uv
	$(BIN)/uv sync --frozen --quiet --compile-bytecode --python $(BIN)/python
	touch $@
