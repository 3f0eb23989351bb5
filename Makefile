PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: demo serve test lint dist

demo: .venv/base
	$(BIN)/qelens demo

serve: demo .venv/serve
	$(BIN)/qelens serve --graph qelens-demo/terms.db --fast

test: lint .venv/browser
	$(BIN)/pytest --numprocesses auto --dist loadfile --quiet
	PYTHON=$(PYTHON) .ci/oldest

lint: .venv/dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

dist: .venv/dev
	$(BIN)/python -m build

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/serve: pyproject.toml | $(BIN)/python
	$(INSTALL) ".[serve]"
	touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[train,serve,cluster,dev]"
	touch $@ .venv/base .venv/serve

# The page's tests use the system's Chromium. Without one they get Debian's, or else Playwright's own.
.venv/browser: | .venv/dev
	command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| (apt-get update -qq && apt-get install -qq --yes chromium) \
		|| $(BIN)/playwright install chromium
	touch $@
