PREFIX ?= /usr/local
STATICCHECK ?= go run honnef.co/go/tools/cmd/staticcheck@v0.8.2

# A static binary starts faster and runs anywhere; it needs the C library's archive, which macOS does not have.
STATIC := $(if $(filter /%,$(shell $(CC) -print-file-name=libc.a)),-linkmode external -extldflags -static)

WEB := cmd/internal/pages/web

.PHONY: build install test stress test-pages e2e lint bench

build:
	go build -tags osusergo,netgo -ldflags '-s -w $(STATIC)' -o bin/coldstart ./cmd/coldstart

install: build
	install -d '$(DESTDIR)$(PREFIX)/bin'
	install -m 755 bin/coldstart '$(DESTDIR)$(PREFIX)/bin/coldstart'
	ln -sf coldstart '$(DESTDIR)$(PREFIX)/bin/git-coldstart'
	ln -sf coldstart '$(DESTDIR)$(PREFIX)/bin/coldstart-mcp'

test:
	go test -timeout 30m ./...

# Both pages in headless Chromium. CHROMIUM names one that is not on PATH.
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
	go vet -tags e2e ./...
	$(STATICCHECK) -tags e2e ./...
	cd $(WEB) && npm run --silent lint
