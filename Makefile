PREFIX ?= /usr/local
# The level of gzip in `make dist`.
COMPRESSION ?= 9
STATICCHECK ?= go run honnef.co/go/tools/cmd/staticcheck@v0.8.2

# No path of the builder's goes into the binary. Every target has the flag, so that the grammars are compiled once.
export GOFLAGS := $(shell go env GOFLAGS) -trimpath
export CGO_ENABLED := 1

# A static binary starts faster and runs anywhere; it needs the C library's archive, which macOS does not have.
STATIC ?= $(if $(filter /%,$(shell $(CC) -print-file-name=libc.a 2>/dev/null)),-linkmode external -extldflags -static)

VERSION := $(shell sed -n 's/^const Version = "\(.*\)"/\1/p' cmd/internal/ops/version.go)
TARGET_OS := $(or $(GOOS),$(shell go env GOOS))
TARGET_ARCH := $(or $(GOARCH),$(shell go env GOARCH))
# In a cross build, the tools that we run are still for this machine.
FOR_HOST := $(if $(filter $(TARGET_OS)/$(TARGET_ARCH),$(shell go env GOHOSTOS)/$(shell go env GOHOSTARCH)),,env -u GOOS -u GOARCH -u CC)
# Only some shells expand the tilde in PREFIX=~/.local.
DESTINATION = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))

WEB := cmd/internal/ops/pages/web
PYTHON_FILES = $(shell git ls-files '*.py' ':!*testdata/*')

.PHONY: build share install uninstall dist test test-dist stress test-pages e2e lint bench

build:
	go build -tags osusergo,netgo -ldflags '-s -w $(STATIC)' -o bin/ ./cmd/coldstart

# The man page, the completions and the licences. It waits for the build, which compiles what both need.
share: build
	rm -rf bin/share
	$(FOR_HOST) go run ./cmd/internal/packaging -os $(TARGET_OS) -arch $(TARGET_ARCH) -out bin

install: share
	cmd/internal/packaging/install.sh '$(DESTINATION)'

uninstall: share
	cmd/internal/packaging/install.sh --remove '$(DESTINATION)'

# The archive, the npm package and, for Linux, the Debian package, in bin/dist. Windows has only the archive.
dist: share
	$(if $(filter linux,$(TARGET_OS)),$(if $(STATIC),,$(error a Linux release is static, and $(CC) finds no libc.a)))
	cmd/internal/packaging/dist.sh $(VERSION) $(TARGET_OS) $(TARGET_ARCH) $(COMPRESSION)

test:
	go test -timeout 30m ./...

# Installs the last commit in every way, and uses each installation.
test-dist:
	go test -tags dist -count 1 -timeout 30m ./fixtures/dist

# Both pages in headless Chromium, then Firefox. CHROMIUM and FIREFOX name one that is not on PATH.
test-pages: build $(WEB)/node_modules
	cd $(WEB) && npm test

$(WEB)/node_modules: $(WEB)/package-lock.json
	cd $(WEB) && npm ci --ignore-scripts --no-audit --no-fund

# The fault tests at full size; `make test` runs their short forms.
stress:
	go test -count 1 -timeout 60m -v ./fixtures/stress -full

# Real coding clients against a scripted model. E2E_CLIENTS=claude,codex picks some.
e2e:
	go test -tags e2e -count 1 -timeout 30m -v ./fixtures/e2e

# Timings beside the peers; docs/performance.md has the settings.
bench: build $(if $(findstring pages,$(SUITES)),$(WEB)/node_modules)
	CGO_ENABLED=0 go build -o bin/floor ./fixtures/bench/floor
	go run ./fixtures/bench -repo '$(REPO)' -original '$(PEER)' -codegraph '$(CODEGRAPH)' -file '$(FILE)' \
		$(if $(FIND),-find '$(FIND)') $(if $(SUITES),-suites '$(SUITES)')

lint: $(WEB)/node_modules
	@unformatted=$$(gofmt -l $$(git ls-files '*.go' ':!*testdata/*')); test -z "$$unformatted" || { echo "gofmt: $$unformatted"; exit 1; }
	go mod tidy -diff
	go vet -tags e2e,dist ./...
	$(STATICCHECK) -tags e2e,dist ./...
	cd $(WEB) && npm run --silent lint
	$(WEB)/node_modules/.bin/eslint --config $(WEB)/eslint.config.js $$(git ls-files '*.js' '*.cjs' '*.mjs' ':!$(WEB)' ':!*testdata/*')
	flake8 --max-line-length 160 $(PYTHON_FILES)
	mypy --strict --cache-dir /dev/null $(PYTHON_FILES)
	shellcheck .ci/run $$(git ls-files '*.sh' ':!*testdata/*')
