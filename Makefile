# Each target makes its own environment in .venv, and compiles the engine when it has changed.
PYTHON ?= python3
BIN := .venv/bin
# The expert bot plays about this many games on one core in two minutes.
GAMES_PER_CORE := 5000
DEMO_GAMES = $(shell $(BIN)/python -c "import joblib; print($(GAMES_PER_CORE) * joblib.cpu_count())")
# Fails if a kernel has no build, or has been edited since.
VERIFY := $(BIN)/python -m tools.verify_build
# A build knows its kernels' source, but not the tools that made it.
SAME_TOOLS = test -z "$$(find setup.py tools/*.h tools/*.py -newer .venv/compiled 2>&1)"
COMPILE := $(BIN)/python setup.py --quiet build_ext --inplace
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
	SIMKIT_ENGINE=checked $(COMPILE)
	SIMKIT_ENGINE=checked $(VERIFY)
	SIMKIT_ENGINE=checked $(PYTEST) -m "not mostly_python" \
		tests/rftg tests/frontiers tests/bots tests/rl tests/lab/annotate tests/test_unknown_step.py

# Where PYTHONDONTWRITEBYTECODE is set, each process that a test starts would compile the source again.
bytecode: | $(BIN)/python
	@$(BIN)/python -m compileall -q simkit bots benchmarks

build: .venv/installed
	@{ $(SAME_TOOLS) && $(VERIFY) 2>/dev/null; } || { $(COMPILE) && $(VERIFY) && touch .venv/compiled; }

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(INSTALL) . Cython "setuptools>=77"
	touch .venv/compiled $@

# Each install compiles the engine, so this one stands in for the other.
.venv/dev: pyproject.toml | $(BIN)/python
	$(INSTALL) ".[dev]"
	touch .venv/installed .venv/compiled $@

clean:
	rm -rf .venv build *.egg-info simkit/*/*/*.so bots/*/*.so bots/*/*/*.so
