PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: setup demo test test-voices test-windows test-lowest lint bench gallery pins

setup: $(READY)

# Bytecode is compiled at install time: without it every start takes three times as long.
$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "treereel needs Python 3.11 or newer: make PYTHON=python3.11")'
	@PYTHON=$(PYTHON) sh scripts/system-packages.sh build
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --upgrade pip
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --compile --editable . --group dev
	$(BIN)/python -m compileall -q animations
	@touch $@

demo: $(READY)
	$(BIN)/render threshold-sweep

test: $(READY)
	@sh scripts/system-packages.sh test
	$(BIN)/python -m pytest --numprocesses auto

# The speech engines and the English voice are about 500 MB in all, so `make test` leaves them out.
test-voices: $(READY)
	@sh scripts/install-rhvoice.sh
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[voice,voice-ja,voice-uk]"
	TREEREEL_TEST_VOICES=1 $(BIN)/python -m pytest tests/voice/test_engines.py

# TESTS=... picks the tests for these two, which are too slow for every change.
test-windows: $(READY)
	@sh scripts/system-packages.sh windows
	sh scripts/test-windows.sh $(TESTS)

test-lowest:
	@PYTHON=$(PYTHON) sh scripts/system-packages.sh build
	PYTHON=$(PYTHON) sh scripts/test-lowest.sh $(TESTS)

node_modules/ready: package-lock.json
	@sh scripts/system-packages.sh lint
	npm ci --silent
	@touch $@

lint: $(READY) node_modules/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

bench: $(READY)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[voice]"
	$(BIN)/python benchmarks/bench.py $(BENCH)

gallery: $(READY)
	$(BIN)/python scripts/gallery_table.py
	$(BIN)/render build --file assets/gallery/render.toml
	$(BIN)/python scripts/gallery_page.py

# Record the versions now in .venv as the pinned ones.
pins:
	$(BIN)/python -m pip freeze --all --exclude-editable > constraints.txt
