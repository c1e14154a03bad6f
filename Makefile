# Every target makes the virtual environment that it needs. Try: make run ARGS="Ann Bo Cy"
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
EXE := $(if $(filter Windows_NT,$(OS)),.exe)

.PHONY: run test browsers wine lint lint-page docs bench torture fuzz mutate clean

run: $(VENV)/.run
	@$(BIN)/cheat-ref play $(ARGS)

test: $(VENV)/.test
	$(BIN)/python -m pytest -n 4 --dist worksteal $(ARGS)

# Needs WebKitWebDriver, geckodriver and xvfb-run: see .ci/run.
browsers: $(VENV)/.test
	xvfb-run -a $(BIN)/python -m pytest -m browsers $(ARGS)

# Needs wine, micromamba and binutils.
wine: $(VENV)/.run
	PYTHON=$(BIN)/python tools/wine.sh $(ARGS)

# Needs Node, as nothing else does.
lint-page:
	npx --yes @biomejs/biome@2.6.12 check
	npx --yes --package typescript@7.1.2 tsc --project jsconfig.json

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs: $(VENV)/.test
	$(BIN)/python -m tools.reference
	$(BIN)/python -m tools.picture
	$(BIN)/python -m tools.phone_picture

bench: $(VENV)/.bench
	$(BIN)/python -m compileall -q cheat_ref
	$(BIN)/python -m benchmarks.speed $(ARGS)

torture: $(VENV)/.test
	TORTURE_KILLS=1000 $(BIN)/python -m pytest -s tests/ledger/test_real_processes.py
	$(BIN)/python -m pytest -n 4 -m slow

fuzz: $(VENV)/.fuzz
	$(BIN)/python -m tools.fuzz $(ARGS)

mutate: $(VENV)/.test
	$(BIN)/python -m tools.mutate $(ARGS)

clean:
	rm -rf $(VENV) .wine .hypothesis .mypy_cache .pytest_cache .ruff_cache

# The mark is made last, and names the folder, since a virtual environment can't be moved.
ifneq ($(shell $(BIN)/python -c "import click" 2>/dev/null && test -f $(BIN)/cheat-ref$(EXE) && cat $(VENV)/.run 2>/dev/null),$(CURDIR))
.PHONY: $(VENV)/.run
AFRESH := --clear
endif

$(VENV)/.run: pyproject.toml
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11))" 2>/dev/null || { \
	  echo "cheat-ref needs Python 3.11 or later, and $(PYTHON) is $$($(PYTHON) -V 2>&1 | grep '^Python' || echo 'not there')."; \
	  echo "Get one from python.org, then: make run PYTHON=python3.13 (or whichever it is)"; \
	  echo "Or install with uv, which fetches its own Python: see README.md."; exit 1; }
	@$(PYTHON) -c "import venv, ensurepip" 2>/dev/null || { \
	  echo "This Python lacks its venv module. On Debian or Ubuntu: sudo apt install python3-venv"; \
	  echo "Then run this again. Or install with uv, which doesn't need it: see README.md."; exit 1; }
	@echo "Setting up, once. This takes a minute."
	@rm -f $@
	@$(PYTHON) -m venv $(AFRESH) $(VENV)
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable . || { \
	  echo "The set-up didn't finish. It needs the internet this once; then run this again."; exit 1; }
	@$(BIN)/python -m compileall -q cheat_ref
	@printf '%s\n' "$$(pwd -P)" > $@

$(VENV)/.%: $(VENV)/.run
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
