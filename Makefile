PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo test test-stored test-models test-wheel lint bench

demo: $(VENV)/base.stamp
	$(BIN)/got solve "Use 6, 10, 12, 13 and basic arithmetic operations (+ - * /) to obtain 24."
	$(BIN)/got solve "What is the remainder when 7^2026 is divided by 100?"
	$(BIN)/got solve "a(1) = 1, a(n+1) = (1 + 1/n) a(n) + (n+1)/2^n. Find a(n)."
	$(BIN)/got verify "Solve 2x + 3 = 9" --solution "2x + 3 = 9. Subtracting 3 gives 2x = 12. So x = 6." || test $$? = 1

test: $(VENV)/dev.stamp
	$(BIN)/pytest -q -n auto

test-stored: $(VENV)/dev.stamp
	$(BIN)/pytest -q -n auto -m "" tests/stored

test-models: $(VENV)/local.stamp
	$(BIN)/pytest -q -m models tests/models

test-wheel:
	PYTHON=$(PYTHON) .ci/wheel

bench: $(VENV)/dev.stamp
	$(BIN)/python -m benchmarks.speed $(PROBLEMS) $(ONLY:%=--only %)

lint: $(VENV)/dev.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/base.stamp: pyproject.toml | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

$(VENV)/dev.stamp: pyproject.toml | $(BIN)/python
	$(INSTALL) -e ".[dev]"
	@touch $@

# The tests' figures and time limits were taken with this release of PyTorch.
$(VENV)/local.stamp: $(VENV)/dev.stamp
	$(INSTALL) torch==2.13.0 -e ".[local]"
	@touch $@
