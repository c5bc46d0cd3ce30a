# Each target sets up what it needs in .venv.

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test bench screenshot browser firefox proxy torch

run: .venv/for-running
	$(BIN)/python app.py $(ARGS)

test: browser firefox proxy torch
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deno lint
	$(BIN)/deno fmt --check
	$(BIN)/deno check assets/*.js assets/scripts/main.js benchmarks/*.js
	$(BIN)/deno run --allow-read --allow-env --allow-sys tests/oldest_browsers.js assets
	$(BIN)/hadolint Dockerfile
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

bench: browser
	$(BIN)/python -m benchmarks $(ARGS)

screenshot: browser
	$(BIN)/python -m tests.screenshot

browser: .venv/for-testing
	$(BIN)/python -m tests.chromium

firefox: .venv/for-testing
	$(BIN)/python -m tests.firefox

proxy: .venv/for-testing
	$(BIN)/python -m tests.nginx

torch: .venv/for-testing
	$(BIN)/python -m tests.cpu_torch

.venv/created:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit( \
	"Loss Atlas needs Python 3.11 or newer, and this is %d.%d. " % sys.version_info[:2] + \
	"Name a newer one, as in: make run PYTHON=python3.13")'
	$(PYTHON) -m venv .venv
	@touch $@

.venv/for-running: requirements.txt .venv/created
	$(INSTALL) -r $<
	@touch $@

.venv/for-testing: requirements-dev.txt benchmarks/requirements.txt .venv/for-running
	$(INSTALL) -r $<
	@touch $@
