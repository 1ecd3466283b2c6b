version: 2
project_name: draftproof

builds:
  - main: ./cmd/draftproof
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/draftproof/draftproof/internal/release.stamped=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    # On a Mac and Windows, only the client commands work.
    targets: [linux_amd64_v1, linux_arm64_v8.0, darwin_arm64_v8.0, windows_amd64_v1]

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
