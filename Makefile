# Each target sets up what it needs in .venv. Override PYTHON to choose the interpreter.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: run test test-floors lint types
export DENO_NO_UPDATE_CHECK = 1

run: $(VENV)/.has-app
	$(BIN)/segviz $(ARGS)

# Files go out in their own order, so the long browser tests start first and short ones fill the
# end. Two workers already fill two cores, where idle BLAS threads would only spin.
test: $(VENV)/.has-dev
	$(BIN)/deno test --no-check --quiet tests/web
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n 2 --dist loadfile --no-loadscope-reorder $(ARGS)

# The same tests, with every declared dependency at the lowest version allowed.
test-floors:
	$(MAKE) test VENV=$(VENV)-floors UV_FLAGS='--resolution lowest-direct --upgrade'

lint: $(VENV)/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/deno check --quiet segviz/web
	$(BIN)/deno lint
	$(BIN)/deno fmt --check

# The protocol's types for the JavaScript, after a change to its records.
types: $(VENV)/.has-dev
	$(BIN)/python -m tests.controller.typescript

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(BIN)/uv: | $(BIN)/python
	$(BIN)/python -m pip install --quiet uv

$(VENV)/.has-app: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.has-dev: pyproject.toml requirements.txt | $(BIN)/uv
	$(BIN)/python .ci/install.py --quiet $(UV_FLAGS) --editable '.[dev]'
	touch $@ $(VENV)/.has-app
