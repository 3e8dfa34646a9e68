PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint docs package soak bench

demo: $(VENV)/installed
	$(BIN)/zooaudit demo

# Hundreds of commands start faster from bytecode, which Python may have been told not to write.
test: lint
	$(BIN)/python -m compileall -q zooaudit
	$(BIN)/pytest -n auto --dist worksteal -q

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/cog --check docs/commands.md docs/format.md

# Regenerate the command help and the schema in the docs.
docs: $(VENV)/installed-dev
	$(BIN)/cog -r docs/commands.md docs/format.md

# Install from a wheel and from git, outside the checkout, and run the demo.
package: $(VENV)/installed
	PYTHON=$(abspath $(BIN))/python sh tests/packaging.sh

# A thousand kills at random moments, much longer fuzzing, and many more seeds for each random test.
soak: $(VENV)/installed-dev
	ZOOAUDIT_SOAK=1 $(BIN)/pytest -n auto --dist worksteal --timeout 3600 -q

# Needs restic, git, unzip and GNU time, and about 10 GB of disk.
bench: $(VENV)/installed
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/pip install -q pandas scipy inspect-ai dvc duckdb scikit-learn matplotlib pathos
	.venv-peers/bin/pip install -q --no-deps surveyequivalence  # whose pins no longer install
	$(PYTHON) -m venv .venv-panoptes
	.venv-panoptes/bin/pip install -q panoptes_aggregation
	$(BIN)/python -m compileall -q zooaudit
	$(BIN)/python benchmarks/runs.py
	$(BIN)/python benchmarks/campaigns.py
	$(BIN)/python benchmarks/compare.py
	$(BIN)/python benchmarks/scaling.py
	$(BIN)/python benchmarks/coverage.py

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e .
	touch $@

$(VENV)/installed-dev: $(VENV)/installed
	$(BIN)/pip install -q -e '.[dev]'
	touch $@
