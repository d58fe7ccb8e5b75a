# make run    build awa and ask the demo site
# make test   run every test, in a real browser

GOLANGCI_LINT_VERSION := v2.16.0
GORELEASER_VERSION := 2.11.2

# One setting for every build, so that the compiler's cache serves them all.
export CGO_ENABLED := 0

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
LDFLAGS := -s -w -X github.com/awa-cli/awa/cmd/awa/internal/cli.version=$(VERSION:v%=%)
TOOLS := $(CURDIR)/bin/tools
GOLANGCI_LINT ?= $(TOOLS)/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint
GORELEASER ?= $(TOOLS)/goreleaser-$(GORELEASER_VERSION)/bin/goreleaser
NODE_MODULES := $(patsubst %package-lock.json,%node_modules/.package-lock.json,$(wildcard package-lock.json conformance/package-lock.json))

# For the race detector: the packages that share memory and test quickly, and
# the end-to-end tests that run the engine concurrently in one process.
RACE_PACKAGES := ./engine ./guard ./internal/... ./cmd/awa/internal/api
RACE_END_TO_END := TestEveryWayInIsTheSame|TestMCPSlowAnswerIsNeverLost|TestHTTPRetryNeverSendsTwice
# Quicker to compile, for code whose speed does not matter.
UNOPTIMISED := -N -l -dwarf=false
# Which benchmarks to run, as by go test -bench.
BENCH ?= .

.PHONY: run build install test race bench bench-packages lint lint-go lint-js linter cross dist clean

run: build
	@scripts/setup.sh browser
	bin/awa ask --site demo --text "What happens when I ask a question here?"

build:
	go build -ldflags '$(LDFLAGS)' -o bin/ ./cmd/awa

install:
	go install -ldflags '$(LDFLAGS)' ./cmd/awa
	@dir=$$(go env GOBIN); echo "awa is in $${dir:-$$(go env GOPATH)/bin}"

test: $(NODE_MODULES)
	@scripts/setup.sh browser node display
	go test -timeout 12m ./...

# Through the environment, so that the awa which the tests build is checked too.
race: export CGO_ENABLED := 1
race: export GOFLAGS := $(GOFLAGS) -race -gcflags=all=-dwarf=false
race: export GORACE := halt_on_error=1 atexit_sleep_ms=0
race: $(NODE_MODULES)
	@scripts/setup.sh browser compiler
	go test -short -vet=off $(RACE_PACKAGES)
	go test -vet=off -run '$(RACE_END_TO_END)' ./conformance

# The built awa beside its peers; conformance/bench says how to read the figures.
bench: $(NODE_MODULES)
	@scripts/setup.sh browser
	-@scripts/peers.sh $(TOOLS)/peers
	go test -p 1 -timeout 30m -run '^$$' -bench '$(BENCH)' -benchtime 1x ./conformance/bench ./conformance

bench-packages:
	@scripts/setup.sh browser
	go test -p 1 -timeout 30m -run '^$$' -bench '$(BENCH)' $$(go list ./... | grep -v /conformance)

lint: lint-go lint-js

lint-go: $(GOLANGCI_LINT)
	$(GOLANGCI_LINT) run

lint-js: $(NODE_MODULES)
	npm run --silent lint
	npm run --silent typecheck

linter: $(GOLANGCI_LINT)

cross:
	GOOS=darwin GOARCH=arm64 go build -gcflags='all=$(UNOPTIMISED)' ./cmd/...
	GOOS=windows GOARCH=amd64 go build -gcflags='all=$(UNOPTIMISED)' ./cmd/...

dist: $(GORELEASER)
	$(GORELEASER) release --clean $(if $(shell git tag --points-at HEAD),,--snapshot)
	if command -v dpkg-deb >/dev/null; then go test -count 1 -tags dist -run TestInstallFromTheDeb ./conformance; fi

clean:
	rm -rf bin dist node_modules conformance/node_modules

$(NODE_MODULES): %node_modules/.package-lock.json: %package-lock.json
	@scripts/setup.sh node
	cd ./$* && npm ci --no-audit --no-fund

# Its hot code, the standard library and the analysers, lies outside the pattern.
$(GOLANGCI_LINT):
	GOBIN=$(@D) go install -ldflags='-s -w' -gcflags='github.com/...=$(UNOPTIMISED)' github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

# Compiling goreleaser takes many minutes, so a ready build comes first.
$(GORELEASER):
	if command -v micromamba >/dev/null; then \
		micromamba create -qy -p $(dir $(@D)) -c conda-forge goreleaser=$(GORELEASER_VERSION); \
	else \
		GOBIN=$(@D) go install github.com/goreleaser/goreleaser/v2@v$(GORELEASER_VERSION); \
	fi
