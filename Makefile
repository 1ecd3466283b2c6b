GOLANGCI_LINT := go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
SQLC          := go run github.com/sqlc-dev/sqlc/cmd/sqlc@v1.31.1

GOVULNCHECK   := go run golang.org/x/vuln/cmd/govulncheck@v1.11.0

export PATH := $(PATH):$(CURDIR)/bin/tools:$(CURDIR)/bin/gradle/bin:$(CURDIR)/bin/helm/bin:$(CURDIR)/bin/docker-compose/bin

.PHONY: build demo run test test-toolchains test-image image contract faults guards fuzz soak history lint bench generate vulnerabilities release release-tools requirements

build: requirements
	@echo "Building bin/draftproof. The first build takes a few minutes."
	@CGO_ENABLED=1 go build -tags netgo,osusergo -ldflags='-s -w -extldflags -static' -o bin/draftproof ./cmd/draftproof

demo: build
	@bin/draftproof demo

run: build
	@bin/draftproof serve

test: requirements
	@scripts/require curl chromium redis-server prometheus
	go test -timeout 40m ./...

# Proves a small project with each package manager and test runner. It needs their registries.
test-toolchains: requirements
	@scripts/require npm python3 cargo rustup curl java mvn
	@scripts/require llvm-tools
	@scripts/require gradle
	go test -timeout 60m -tags toolchains ./internal/attempt ./internal/outline -run 'Toolchains|Cargo|Adds?ADependency|RealGoRelease|ComesThrough'

image:
	docker build -f deploy/Dockerfile -t draftproof --build-arg VERSION=$$(git describe --always --dirty) $(DOCKER_FLAGS) .

# Runs the main job inside the image. It needs a Docker daemon on this machine.
test-image: requirements image
	go test -count 1 -tags image ./cmd/draftproof -run InsideTheImage

# Holds our requests, the local GitHub's replies and the webhook decoder to GitHub's
# own descriptions, in the folder that DRAFTPROOF_CONTRACT_DIR names.
contract: requirements
	go test -tags contract ./app ./internal/fakehub/... ./internal/poll ./webhooks
	go test -tags contract ./cmd/draftproof -run 'LabelGives|CIIsHeld|FilesArrive|LostReply|OpenDraft|LabellerSaw'

# 1,000 runs on five processes under faults, then a kill at each step of one run.
faults: requirements
	go test -race -count 1 -v -timeout 90m -parallel 1 ./cmd/draftproof -run '^(TestFaults|TestKilledAtEveryStep)$$' -runs 1000 -every-step -seed $(or $(SEED),1)

# A scripted model and repository misbehave; then each guard is switched off, to see its test fail.
guards: requirements
	@scripts/require curl
	go test -race -count 1 -timeout 40m ./cmd/draftproof -run TestGuardsContainEveryMisdeed -v -seed $(or $(SEED),1)
	go run ./internal/guardswitch

# Go's fuzzer takes no seed, so no two runs are alike. FUZZTIME is the time for each target.
fuzz: requirements
	@scripts/fuzz

# The race detector gets a soak of its own, since it hides resident memory and cannot run under a memory cap.
soak: requirements
	go test -count 1 -v -timeout 40m ./cmd/draftproof -run '^TestSoak$$' -soak 20m -seed $(or $(SEED),1)
	go test -count 1 -v -timeout 40m ./cmd/draftproof -run '^TestTenTimes$$' -sizes 100 -parallel 1
	go test -count 1 -v -timeout 20m -race ./cmd/draftproof -run '^TestSoak$$' -soak 3m -seed $(or $(SEED),1)

# Replays the newest commits of the clones in CLONES; SEED also spoils them. It needs their registries, and is not part of CI.
history:
	@scripts/require go gcc git bwrap
	go run ./internal/history -clones '$(CLONES)' $(if $(COMMITS),-commits '$(COMMITS)') $(if $(SEED),-seed '$(SEED)') $(if $(OUT),-out '$(OUT)') $(HISTORY_FLAGS)

lint:
	@scripts/require go gcc shellcheck npm python3 java
	go vet -tags contract,toolchains,image ./...
	$(GOLANGCI_LINT) run --build-tags contract,toolchains,image ./...
	$(SQLC) diff
	shellcheck .ci/run scripts/*
	shellcheck -s sh internal/toolchain/fetch/*.sh
	scripts/lint-scripts
	@scripts/require promtool systemd-analyze
	@scripts/require helm
	@scripts/require docker-compose
	scripts/lint-deploy
	GOOS=darwin GOARCH=arm64 CGO_ENABLED=0 go build -trimpath -o /dev/null ./cmd/draftproof
	GOOS=windows GOARCH=amd64 CGO_ENABLED=0 go build -trimpath -o /dev/null ./cmd/draftproof

vulnerabilities:
	$(GOVULNCHECK) ./...

# Writes the archives, their checksums and SBOMs to dist/. Only the release workflow sets PUBLISH.
release:
	@scripts/require gcc x86_64-linux-gnu-gcc aarch64-linux-gnu-gcc
	@command -v goreleaser >/dev/null && command -v syft >/dev/null || $(MAKE) release-tools
	env goreleaser release --clean $(if $(PUBLISH),,--snapshot)

release-tools:
	GOBIN=$(CURDIR)/bin/tools go install github.com/goreleaser/goreleaser/v2@v2.11.2
	GOBIN=$(CURDIR)/bin/tools go install github.com/anchore/syft/cmd/syft@v1.44.0

bench: requirements
	@scripts/require npm python3
	scripts/peers bin/peers
	go test -run '^$$' -bench . -benchtime 5x -timeout 60m ./cmd/draftproof $(if $(REPOS),-repos '$(REPOS)')
	go test -count 1 -v -timeout 40m ./cmd/draftproof -run '^TestTenTimes$$' -sizes 100 -parallel 1
	go test -run '^$$' -bench . -benchtime 1x -timeout 60m ./internal/query
	go test -run '^$$' -bench Pages -benchtime 40x -timeout 60m ./internal/web
	go test -run '^$$' -bench Ledger -benchtime 1x -timeout 60m ./internal/ledger

generate:
	$(SQLC) generate

requirements:
	@scripts/require go gcc git bwrap postgres
