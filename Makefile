NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
# A new Python is often installed beside an old python3, under a name of its own.
PYTHON ?= $(firstword $(foreach name,python3 python3.15 python3.14 python3.13 python3.12 python3.11,\
	$(shell $(name) $(NEW_ENOUGH) 2>/dev/null && echo $(name))) python3)
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# .venv is made again if its Python is old or gone, if it was moved, or if its first install never finished.
VENV := $(shell { $(BIN)/python $(NEW_ENOUGH) && $(BIN)/python -c 'import pip' && [ ! -e .venv/unfinished ] \
	&& grep -F "$$(pwd -P)/$(BIN)/python" $(BIN)/pip; } >/dev/null 2>&1 || echo new-venv)

.PHONY: run test lint bench new-venv

## Serve on this machine. `make run ARGS="--host 0.0.0.0"` lets in the rest of the network.
run: .venv/installed
	$(BIN)/samedeal serve $(ARGS)

## Without Node, the tests that need it are skipped. Many tests wait on servers, so four share even two cores well.
test: .venv/installed-dev $(if $(shell command -v npm),clients/web/node_modules)
	$(BIN)/pytest -n 4 --dist worksteal $(ARGS)

## Needs Node, for the browser client's types and linter.
lint: .venv/installed-dev clients/web/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd clients/web && npm run --silent check

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

new-venv:
	@$(PYTHON) $(NEW_ENOUGH) 2>/dev/null || { \
		echo "Samedeal needs Python 3.11 or later, and $(PYTHON) is $$($(PYTHON) -V 2>&1 | grep ^Python || echo missing)."; \
		echo "Install one and run this again. To say where it is, add PYTHON=/path/to/python3."; exit 1; } >&2
	$(PYTHON) -m venv --clear .venv
	@touch .venv/unfinished

.venv/installed: pyproject.toml $(VENV)
	$(PIP) --editable .
	@rm -f .venv/unfinished && touch $@

.venv/installed-dev: pyproject.toml $(VENV)
	$(PIP) --editable '.[dev]'
	@rm -f .venv/unfinished && touch $@ .venv/installed

clients/web/node_modules: clients/web/package-lock.json
	cd clients/web && npm ci --silent
	touch $@
