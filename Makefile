PYTHON ?= python3
BIN := .venv/bin
# Python compiles a module when it is first imported, and most of these never are.
INSTALL := $(BIN)/pip install --quiet --no-compile --disable-pip-version-check
CDK := npx --yes aws-cdk@2.1149.0 --no-notices
FOR_TESTS := $(filter-out requirements-peers.txt,$(wildcard requirements*.txt))
export PATH := $(CURDIR)/.tools/nodejs/bin:$(PATH)
export CDK_DISABLE_CLI_TELEMETRY := true

.PHONY: demo ui warehouse quick test lint check benchmark faults bootstrap deploy postgresql nodejs chromium

demo: .venv/ready postgresql
	$(BIN)/pimbridge run events/export --out out

ui: demo
	$(INSTALL) --requirement=requirements-ui.txt --constraint=requirements.txt --constraint=requirements-dev.txt
	$(BIN)/pimbridge ui --out out $(ARGS)

warehouse: demo
	$(INSTALL) --requirement=requirements-warehouse.txt --constraint=requirements.txt --constraint=requirements-dev.txt
	$(BIN)/pimbridge warehouse build

quick: .venv/for-tests postgresql
	$(BIN)/ruff check
	$(BIN)/pytest tests/unit tests/integration/test_sample.py tests/integration/test_manual.py

test: .venv/for-tests postgresql nodejs chromium
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup $(ARGS)

lint: .venv/for-tests
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

check: test lint

benchmark: .venv/for-peers postgresql
	$(BIN)/python -m tests.benchmarks $(ARGS)

faults: .venv/for-tests postgresql nodejs
	$(BIN)/python -m tests.aws.faults $(ARGS)

bootstrap: .venv/for-deploy nodejs
	$(CDK) bootstrap $(ARGS)

deploy: .venv/for-deploy nodejs
	$(CDK) deploy --all $(ARGS)

postgresql nodejs chromium: .venv/ready
	@sh .ci/install $@

.venv/ready: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "pimbridge needs Python 3.11 or later: make PYTHON=python3.13 ...")'
	@echo "Installing the pinned Python packages in .venv"
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv || { sh .ci/install venv && $(PYTHON) -m venv .venv; }
	$(INSTALL) --requirement requirements.txt
	$(INSTALL) --no-deps --editable .
	@touch $@

.venv/for-deploy: requirements-deploy.txt
.venv/for-tests: $(FOR_TESTS)
.venv/for-peers: requirements-deploy.txt requirements-dev.txt requirements-warehouse.txt requirements-ui.txt requirements-peers.txt
.venv/for-deploy .venv/for-tests .venv/for-peers: requirements.txt .venv/ready
	$(INSTALL) $(addprefix --requirement=,$(filter %.txt,$^))
	@touch $@
