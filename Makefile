PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
UV := $(VENV)/uv/bin/uv
INSTALL := $(UV) pip install --python $(BIN)/python
# uv leaves the packages to be compiled on first use. Keep that work, or each kernel repeats it.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run progress teach test test-browser test-install bench refresh binder

run: $(VENV)/.course
	$(BIN)/least-squares open notebooks -- $(JUPYTER)

progress: $(VENV)/.course
	$(BIN)/least-squares progress notebooks

teach: $(VENV)/.course
	$(BIN)/least-squares teach classroom $(if $(PLAN),--plan "$(PLAN)")

test: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q -n auto --dist=loadfile

test-browser: $(VENV)/.dev
	$(BIN)/pytest -q -m browser tests/browser

test-install: $(VENV)/.dev
	$(BIN)/pytest -q -m install tests/test_install.py

bench: $(VENV)/.dev
	cd tests && $(abspath $(BIN))/python -m benchmarks $(ONLY)

refresh: $(VENV)/.dev
	$(BIN)/ruff format -q notebooks
	$(BIN)/python scripts/refresh.py

binder:
	bash binder/rehearse

# Giving the environment a pip of its own would take longer than all the rest. So uv is fetched
# with Python's pip, unless it has none.
GET_UV := -m pip install --quiet --disable-pip-version-check --target $(VENV)/uv uv
$(UV):
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "This course needs Python 3.11 or later, and $(PYTHON) is %d.%d. Name a newer one: make run PYTHON=python3.12" % sys.version_info[:2])'
	$(PYTHON) -m venv --without-pip $(VENV)
	$(PYTHON) $(GET_UV) || ($(BIN)/python -m ensurepip && $(BIN)/python $(GET_UV))

$(VENV)/.course: requirements.txt pyproject.toml $(wildcard lib/data/deck/* lib/data/*.json) | $(UV)
	$(INSTALL) --reinstall-package least-squares-course -r requirements.txt pip
	@touch $@

$(VENV)/.dev: requirements-dev.txt $(VENV)/.course
	$(INSTALL) -r requirements-dev.txt
	@touch $@
