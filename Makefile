# Each target makes its own environment in .venv, and compiles the engine when it has changed.
PYTHON ?= python3
BIN := .venv/bin
# The expert bot plays about this many games on one core in two minutes.
GAMES_PER_CORE := 5000
DEMO_GAMES = $(shell $(BIN)/python -c "import joblib; print($(GAMES_PER_CORE) * joblib.cpu_count())")
# The build may leave out a module that fails to compile, so ask the engine what it got.
VERIFY := $(BIN)/python -m tools.verify_build
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --editable
PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal

.PHONY: demo test lint build test-checked bytecode clean

demo: build
	$(BIN)/simkit run base --games $(DEMO_GAMES) --log cards --report
	$(BIN)/simkit review fan_set

test: .venv/dev build bytecode
	$(PYTEST)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The engine's tests again, on a build that stops at any access out of bounds.
test-checked: .venv/dev bytecode
	SIMKIT_ENGINE=checked $(BIN)/python setup.py --quiet build_ext --inplace
	SIMKIT_ENGINE=checked $(VERIFY)
	SIMKIT_ENGINE=checked $(PYTEST) -m "not mostly_python" \
		tests/rftg tests/frontiers tests/bots tests/rl tests/lab/annotate tests/test_unknown_step.py

# Where PYTHONDONTWRITEBYTECODE is set, each process that a test starts would compile the source again.
bytecode: | $(BIN)/python
	@$(BIN)/python -m compileall -q simkit bots benchmarks

build: .venv/installed
	@$(VERIFY) 2>/dev/null || $(BIN)/python setup.py --quiet build_ext --inplace
	@$(VERIFY)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(INSTALL) . Cython "setuptools>=77"
	touch $@

# Each install compiles the engine, so this one stands in for the other.
.venv/dev: pyproject.toml | $(BIN)/python
	$(INSTALL) ".[dev]"
	touch .venv/installed $@

clean:
	rm -rf .venv build *.egg-info simkit/*/*/*.so bots/*/*.so bots/*/*/*.so
