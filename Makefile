# Each target makes the environment that it needs, in .venv. Only `lint` needs Node.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# There is a process for each core, so numpy's own threads would only get in each other's way.
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses auto

.PHONY: demo test test-samples lint train

demo: .venv/play
	$(BIN)/cacho demo

test: .venv/test
	$(PYTEST) --ignore tests/test_real_samples.py

# Hundreds of real photographs, and whole films. They are not part of the project: see docs/design.md.
test-samples: .venv/test
	$(PYTEST) tests/test_real_samples.py

lint: .venv/lint node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc

# In an environment of its own, since PyTorch is large. docs/reader.md says more.
train:
	$(PYTHON) -m venv training/venv
	training/venv/bin/python -m pip install --quiet --requirement requirements-train.txt
	training/venv/bin/python -m vision.studio.train training

.venv/play: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	touch $@

.venv/test .venv/lint: .venv/%: .venv/play
	$(INSTALL) --editable '.[$*]'
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
