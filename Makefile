PYTHON ?= python3
BIN = .venv/bin
DRIVERS = generator_driver solver_driver

.PHONY: all run test browser-test lint bench pictures clean help

all: $(DRIVERS)  ## make ./generator_driver and ./solver_driver

run: .venv/run  ## set up the libraries and start the menu
	@$(BIN)/python maze.py

test: .venv/dev  ## run the tests
	$(BIN)/python -m pytest -q -n auto --maxprocesses 4

browser-test: .venv/browser  ## test the web player (needs chromium on the PATH; uses Firefox too)
	$(BIN)/python -m pytest -q -rs tests/browser

lint: .venv/dev  ## run ruff, mypy and import-linter
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv-bench/ready  ## measure speed and memory beside other libraries
	.venv-bench/bin/python -m benchmarks $(ONLY)

pictures: .venv/dev  ## make the pictures in docs/ again (needs the DejaVu fonts)
	$(BIN)/python -m docs.make_pictures

clean:  ## remove all that make has made
	rm -rf .venv .venv-bench .*_cache build dist $(DRIVERS)
	find . -name __pycache__ -prune -exec rm -rf {} +

help:  ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 14

$(DRIVERS): Makefile
	printf '#!/usr/bin/env $(PYTHON)\nfrom mazes.cli.drivers import $@\n\n' > $@
	printf 'if __name__ == "__main__":\n    raise SystemExit($@())\n' >> $@
	chmod +x $@

.venv/run: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q --disable-pip-version-check -e .
	touch $@

.venv/dev: .venv/run
	$(BIN)/python -m pip install -q --disable-pip-version-check -e '.[dev]'
	touch $@

.venv/browser: .venv/dev
	$(BIN)/python -m pip install -q --disable-pip-version-check -e '.[browser]'
	touch $@

.venv-bench/ready: benchmarks/requirements.txt
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/python -m pip install -q --disable-pip-version-check -r $<
	touch $@
