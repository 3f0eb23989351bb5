PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

# Only the checks use Deno. The pages' scripts run as they are written.
DENO := DENO_NO_UPDATE_CHECK=1 $(BIN)/deno

.PHONY: demo serve test lint dist

demo: .venv/base
	$(BIN)/qelens demo

serve: demo .venv/serve
	$(BIN)/qelens serve qelens-demo/job.xlf --graph qelens-demo/terms.db --fast

test: lint .venv/browser .venv/firefox
	$(BIN)/pytest --numprocesses auto --dist loadfile --quiet
	PYTHON=$(PYTHON) .ci/oldest

lint: .venv/dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(DENO) lint
	$(DENO) fmt --check
	$(DENO) check --quiet 'src/**/*.js'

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

# One test runs in Firefox too. It is skipped where there is none, except in CI.
.venv/firefox: | .venv/dev
	command -v firefox-esr || command -v firefox || ! command -v apt-get \
		|| (apt-get update -qq && apt-get install -qq --yes --no-install-recommends firefox-esr) \
		|| test -z "$$CI"
	touch $@
