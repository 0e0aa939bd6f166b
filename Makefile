PYTHON ?= python3
BIN := .venv/bin

# Installs skip compiling, so Python must keep the bytecode that it makes, or every process starts seconds late.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-quick lint bench examples

run: .venv/.product
	$(BIN)/bluffhouse serve $(ARGS)

test: .venv/.test
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder $(ARGS)

test-quick: .venv/.test
	$(BIN)/pytest -n 2 --dist worksteal -m quick $(ARGS)

lint: .venv/.lint node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci
	$(BIN)/python -m tests.server.shapes | node_modules/.bin/json2ts --unreachableDefinitions --no-unknownAny \
		> node_modules/shapes.d.ts
	node_modules/.bin/tsc

bench: .venv/.bench

examples: .venv/.test .venv/.examples
	$(BIN)/pytest examples/check.py $(ARGS)

.venv/.pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Bluffhouse needs Python 3.11 or later. Name one with: make PYTHON=python3.11"; exit 1; }
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || \
		{ echo "This Python lacks venv. On Debian or Ubuntu: sudo apt install python3-venv"; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet 'pip>=25.1'
	@touch $@

.venv/.product: pyproject.toml .venv/.pip
	@echo "Installing Bluffhouse into .venv"
	$(BIN)/python -m pip install --quiet --no-compile --editable .
	@touch $@

.venv/.test .venv/.lint .venv/.bench .venv/.examples: .venv/.%: .venv/.product
	$(BIN)/python -m pip install --quiet --no-compile --group $*
	@touch $@

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
