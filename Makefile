# Each target makes the environment that it needs, in .venv. Only `lint` needs Node.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# There is a process for each core, so numpy's own threads would only get in each other's way.
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses auto --dist worksteal
SLOW_TESTS := test_real_samples.py disputes night phone pi rendered

.PHONY: demo test test-rendered test-samples test-disputes test-real test-night test-phone test-phone-film test-emulated test-windows lint mutate train

demo: .venv/play
	$(BIN)/cacho demo

test: .venv/test
	$(PYTEST) $(SLOW_TESTS:%=--ignore tests/%)

test-rendered: .venv/test
	$(PYTEST) tests/rendered

# Hundreds of real photographs, and whole films. They are not part of the project: see CONTRIBUTING.md.
test-samples: .venv/test
	$(PYTEST) tests/test_real_samples.py

test-disputes: .venv/test
	$(PYTEST) tests/disputes

# The Pi's own libraries, over simulated device files.
test-real: .venv/test .venv/real build/devices.so
	LD_PRELOAD=$(CURDIR)/build/devices.so $(BIN)/python -m pytest tests/pi/test_panel_libraries.py

test-emulated: .venv/play
	tests/pi/emulate

# The wheel, under Wine.
test-windows: .venv/test
	tests/windows/run

# A whole night, with Chromium as a phone and as a TV.
test-night: .venv/test
	$(BIN)/python -m pytest tests/night

# Chromium as the phone. The first waits for the referee at each step; the second plays a film in real time.
test-phone: .venv/test
	$(BIN)/python -m pytest tests/phone --ignore tests/phone/test_film.py

test-phone-film: .venv/test
	$(BIN)/python -m pytest tests/phone/test_film.py

lint: .venv/lint node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc
	node_modules/.bin/eslint device

# Breaks the referee, the match, the journal and the night in some 12,000 small ways, and lists the breakages that
# no test noticed. It takes many hours, and resumes where it stopped. ONLY=night or ONLY=night.league takes a part.
# The tests' data is in memory, where syncing it costs nothing.
mutate: .venv/test .venv/mutate
	TMPDIR=/dev/shm OPENBLAS_NUM_THREADS=1 $(BIN)/mutmut run $(if $(ONLY),'device.$(ONLY).*')
	$(BIN)/mutmut results | grep -v 'not checked' || true

# In an environment of its own, since PyTorch is large. docs/reader.md says more.
# Every network, from nothing. TRAIN="--start-from vision/weights" goes on from the shipped ones.
train: training/venv/ready
	training/venv/bin/python -m vision.studio.train training $(TRAIN)

training/venv/ready: requirements-train.txt
	$(PYTHON) -m venv training/venv
	training/venv/bin/python -m pip install --quiet --requirement requirements-train.txt
	touch $@

.venv/play: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	touch $@

.venv/test .venv/lint .venv/real .venv/mutate: .venv/%: .venv/play
	$(INSTALL) --editable '.[$*]'
	touch $@

build/devices.so: tests/pi/devices.c
	mkdir -p build
	$(CC) -shared -fPIC -Wall -o $@ $<

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
