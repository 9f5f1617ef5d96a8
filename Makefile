# `make help` lists the targets. All but lint, e2e and real-model need only Go.

VERSION  ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
LDFLAGS  := -X example.com/reqfuse/internal/cli.version=$(VERSION)
FUZZTIME ?= 10s
SOAK     ?= 100000
TOOLS    := $(CURDIR)/.tools

export PATH := $(TOOLS)/bin:$(TOOLS)/python/bin:$(PATH)

.DEFAULT_GOAL := help
.PHONY: help build run test lint e2e soak fuzz demo bench real-model dist clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "  make %-11s %s\n", $$1, $$2}' Makefile

build: ## Build bin/worker and bin/submit
	go build -ldflags '$(LDFLAGS)' -o bin/ ./cmd/worker ./cmd/submit

run: build ## Analyse the sample backlog, with no key and no server
	bin/submit --local examples/backlog.csv

test: ## Run the unit and integration tests
	go test ./...

lint: ## Run go vet and golangci-lint on all code
	scripts/tools.sh lint
	for module in . $(dir $(wildcard bench/go.mod)); do \
		(cd $$module && go vet -tags e2e ./... && golangci-lint run --allow-parallel-runners ./...) || exit 1; \
	done

e2e: ## Test with other clients, a browser and the archive (needs chromium, promtool, python3, npm)
	scripts/tools.sh clients
	go test -tags e2e -count=1 -timeout 30m -run '^TestE2E' ./integration ./internal/report

soak: ## Run SOAK=100000 jobs through crashes and outages
	go test ./integration -count=1 -timeout 60m -v -run TestSoak -soak.jobs=$(SOAK)

fuzz: ## Run every fuzz target for FUZZTIME=10s
	scripts/fuzz.sh $(FUZZTIME)

demo: build ## Rehearse an outage, and serve the dashboard
	bin/worker drill --stay

bench: ## Run the benchmarks, with ARGS as their flags
	cd bench && go run . $(ARGS)

real-model: ## Test against a small model served by llama.cpp (see docs/real-model.md)
	scripts/real-model.sh

dist: ## Build the release archives and their checksums in dist/
	scripts/dist.sh '$(VERSION)' dist

clean: ## Remove what build and dist made
	rm -rf bin dist
