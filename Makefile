# Each target sets up what it needs in .venv, at the versions in constraints.txt.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo install run test lint browser bench soak faults manual

demo: .venv/.with-demo
	@$(BIN)/underhive demo

install: .venv/.with-postgres

run: install
	@$(BIN)/underhive run

test: .venv/.with-test
	$(BIN)/pytest -q -n auto

lint: .venv/.with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

browser: .venv/.with-dev
	$(BIN)/pytest -q -n auto tests/browser/demo_page.py

bench: .venv/.with-test
	$(BIN)/python -m tests.benchmarks

soak: .venv/.with-test
	$(BIN)/python -m tests.soak.campaigns

faults: .venv/.with-test
	$(BIN)/python -m tests.faults

manual: .venv/.with-dev
	$(BIN)/python -m tests.manual

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.with-%: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv"
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[$*]'
	@touch $@
