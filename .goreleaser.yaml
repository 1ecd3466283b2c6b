version: 2
project_name: draftproof

builds:
  # The parsers are in C. The binary is still static, so that it runs on any distribution.
  - id: linux
    main: ./cmd/draftproof
    env:
      - CGO_ENABLED=1
      - CC={{ if eq .Arch "arm64" }}aarch64{{ else }}x86_64{{ end }}-linux-gnu-gcc
    flags: [-trimpath]
    tags: [netgo, osusergo]
    ldflags: ["-s -w -extldflags -static -X github.com/draftproof/draftproof/internal/release.stamped=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    targets: [linux_amd64_v1, linux_arm64_v8.0]
  # On a Mac and Windows, only the client commands work, and they need no parser.
  - id: client
    main: ./cmd/draftproof
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/draftproof/draftproof/internal/release.stamped=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    targets: [darwin_arm64_v8.0, windows_amd64_v1]

archives:
  - wrap_in_directory: true
    format_overrides: [{goos: windows, formats: [zip]}]
    files: [LICENSE, README.md, CHANGELOG.md, SECURITY.md, docs, deploy/systemd, deploy/postgres/roles.sql, deploy/github, deploy/monitoring]

checksum:
  name_template: checksums.txt

sboms:
  - artifacts: archive

changelog:
  disable: true

release:
  # The workflow publishes it once its provenance is signed.
  draft: true
  header: See CHANGELOG.md for what has changed, and how to upgrade.
