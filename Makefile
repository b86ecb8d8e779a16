PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Django's settings keep a key in the data folder, and a check should not touch the real one.
SCRATCH := TURNHALL_DATA_DIR=.venv/scratch
TEST_DATABASE_URL ?= postgres://postgres@127.0.0.1:5432/postgres

.PHONY: run test test-rules test-browser test-crawls test-installed test-postgres test-faults soak audit bench lint lock

run: .venv/runs
	@exec $(BIN)/turnhall serve $(if $(PORT),--port $(PORT))

test: .venv/tests
	$(BIN)/pytest -n auto --maxprocesses 4

RULES := engine aglaia_crafting crm_domains elemental_oblivion fairy_flows open_table
test-rules: .venv/tests
	$(BIN)/pytest -n 2 $(addprefix tests/,$(RULES)) --ignore-glob '*/test_pages.py'

test-browser: .venv/tests
	$(BIN)/pytest -n auto --maxprocesses 4 -m browser

test-crawls: .venv/tests
	$(BIN)/pytest -n auto --maxprocesses 4 -m crawl

test-installed: .venv/tests
	$(BIN)/pytest -n auto --maxprocesses 4 -m installed

test-postgres: .venv/tests
	TEST_DATABASE_URL=$(TEST_DATABASE_URL) $(BIN)/pytest -n auto --maxprocesses 4 -m "not faults and not audit and not browser"

test-faults: .venv/tests
	TEST_DATABASE_URL=$(TEST_DATABASE_URL) $(BIN)/pytest -m faults

GAMES ?= 1000
SOAKED := aglaia mandate oblivion fairies open-table
soak: $(addprefix soak-,$(SOAKED))
soak-%: .venv/runs
	$(BIN)/turnhall simulate $* --games $(GAMES)
	$(BIN)/turnhall simulate $* --games $(GAMES) --seed $$(($(GAMES) + 1)) --server $(TEST_DATABASE_URL)

audit: .venv/tests
	$(BIN)/pytest -n auto --maxprocesses 4 -m audit

bench: .venv/tests
	TEST_DATABASE_URL=$(TEST_DATABASE_URL) $(BIN)/python -m benchmarks $(ONLY)

lint: .venv/tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(SCRATCH) $(BIN)/mypy
	$(BIN)/lint-imports
	$(SCRATCH) $(BIN)/turnhall makemigrations --check --dry-run

# Needs uv.
LOCK := uv pip compile --quiet --universal --generate-hashes --python-version 3.11 \
	--custom-compile-command "make lock" pyproject.toml
lock:
	$(LOCK) -o requirements.txt
	$(LOCK) --extra dev -c requirements.txt -o requirements-dev.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Turnhall needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/runs: requirements.txt pyproject.toml | $(BIN)/python
	$(PIP) --require-hashes -r requirements.txt
	$(PIP) --no-deps --editable .
	@touch $@

.venv/tests: requirements-dev.txt .venv/runs
	$(PIP) --require-hashes -r requirements-dev.txt
	@touch $@
