PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)
PORT ?= 8000
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
BENCHMARKS ?= engine eagles galactica woehammer missions force builder collection search workshop cards books campaigns events clubs sector operations surcharges matches random_matches live_matches pages routes load stalls imports crashes starting measuring fairness own_traits abilities

# The tests start many processes, and each would compile the site again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test install lint bench

run: .venv/site-installed
	$(BIN)/readyroom serve --demo --port $(PORT)

test: install
	$(BIN)/pytest --numprocesses auto --dist worksteal $(ARGS)

install: .venv/tools-installed

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djangofmt --check templates
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

bench: install
	@set -e; for name in $(BENCHMARKS); do $(BIN)/python -m tests.benchmarks.$$name; done

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Ready Room needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/site-installed: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

.venv/tools-installed: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@ .venv/site-installed
