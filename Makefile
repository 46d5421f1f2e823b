PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

.PHONY: book test lab refresh site homework bench clean

book: .venv/installed
	"$(BIN)/jupyter-book" build . --warningiserror

test: .venv/installed
	@if command -v npm >/dev/null; then $(MAKE) --no-print-directory node_modules/installed; fi
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/pytest"

lab: .venv/installed
	"$(BIN)/python" -m booktools.lab

refresh: .venv/installed
	"$(BIN)/python" -m booktools.notebooks.refresh

site: book node_modules/installed
	"$(BIN)/python" -m booktools.site

homework: .venv/installed
	"$(BIN)/python" -m booktools.homework $(SEED)

bench: .venv/installed
	"$(BIN)/python" -m booktools.bench.solver $(NIST)
	"$(BIN)/python" -m booktools.bench.book

clean:
	rm -rf _build

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.12")'
	test -d .venv || $(PYTHON) -m venv .venv
	"$(BIN)/python" -m pip install --quiet -c constraints.txt -e ".[lab,book,site,test]"
	touch $@

node_modules/installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
