PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test lint bench

## Serve on this machine. `make run ARGS="--host 0.0.0.0"` lets in the rest of the network.
run: .venv/installed
	$(BIN)/samedeal serve $(ARGS)

## Without Node, the tests that need it are skipped.
test: .venv/installed-dev $(if $(shell command -v npm),clients/web/node_modules)
	$(BIN)/pytest -n 2 $(ARGS)

## Needs Node, for the browser client's types and linter.
lint: .venv/installed-dev clients/web/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd clients/web && npm run --silent check

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(PIP) --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(PIP) --editable '.[dev]'
	touch $@ .venv/installed

clients/web/node_modules: clients/web/package-lock.json
	cd clients/web && npm ci --silent
	touch $@
