# Every target makes the virtual environment that it needs. Try: make run ARGS="Ann Bo Cy"
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test lint docs bench torture fuzz mutate clean

run: $(VENV)/.run
	@$(BIN)/cheat-ref play $(ARGS)

test: $(VENV)/.test
	$(BIN)/python -m pytest -n 4 $(ARGS)

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs: $(VENV)/.test
	$(BIN)/python -m tools.reference
	$(BIN)/python -m tools.picture

bench: $(VENV)/.bench
	$(BIN)/python -m compileall -q cheat_ref
	$(BIN)/python -m benchmarks.speed $(ARGS)

torture: $(VENV)/.test
	TORTURE_KILLS=1000 $(BIN)/python -m pytest -s tests/ledger/test_real_processes.py

fuzz: $(VENV)/.fuzz
	$(BIN)/python -m tools.fuzz $(ARGS)

mutate: $(VENV)/.test
	$(BIN)/python -m tools.mutate $(ARGS)

clean:
	rm -rf $(VENV) .hypothesis .mypy_cache .pytest_cache .ruff_cache

$(VENV)/.run: pyproject.toml
	@echo "Setting up, once. This takes a minute."
	@$(PYTHON) -m venv $(VENV)
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@$(BIN)/python -m compileall -q cheat_ref
	@touch $@

$(VENV)/.%: $(VENV)/.run
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
