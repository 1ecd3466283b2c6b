version: "2"

run:
  allow-serial-runners: true

formatters:
  enable: [gofumpt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/draftproof/draftproof]

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  exclusions:
    generated: strict
    presets: [std-error-handling]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports run downward only; docs/architecture.md shows the layers.
    depguard:
      rules:
        leaves:
          list-mode: lax
          files:
            - "!$test"
            - "${config-path}/internal/record/**"
            - "${config-path}/internal/gittree/**"
            - "${config-path}/internal/command/**"
            - "${config-path}/internal/redact/**"
            - "${config-path}/internal/telemetry/**"
            - "${config-path}/internal/linux/**"
            - "${config-path}/internal/release/**"
            - "${config-path}/internal/inert/**"
            - "${config-path}/internal/picture/**"
            - "${config-path}/internal/savedfile/**"
            - "${config-path}/internal/postgres/**"
            - "${config-path}/internal/policy/**"
            - "${config-path}/internal/toolchain/**"
            - "${config-path}/internal/findings/**"
            - "${config-path}/internal/workspace/**"
            - "${config-path}/runner/**"
            - "${config-path}/app/**"
          deny:
            - {pkg: github.com/draftproof/draftproof, desc: imports run downward only}
          allow:
            - github.com/draftproof/draftproof/internal/outline
            - github.com/draftproof/draftproof/internal/record
            - github.com/draftproof/draftproof/internal/gittree
            - github.com/draftproof/draftproof/internal/redact
            - github.com/draftproof/draftproof/internal/telemetry
            - github.com/draftproof/draftproof/internal/linux
            - github.com/draftproof/draftproof/internal/inert
            - github.com/draftproof/draftproof/internal/release
        outline:
          list-mode: lax
          files:
            - "!$test"
            - "${config-path}/internal/outline/**"
          deny:
            - {pkg: github.com/draftproof/draftproof, desc: imports run downward only}
            - {pkg: os, desc: an outline reads no file and runs nothing}
          allow:
            - github.com/draftproof/draftproof/internal/outline/syntax
        llm:
          list-mode: lax
          files:
            - "!$test"
            - "${config-path}/internal/llm/**"
          deny:
            - {pkg: github.com/draftproof/draftproof, desc: imports run downward only}
          allow:
            - github.com/draftproof/draftproof/internal/record
            - github.com/draftproof/draftproof/internal/gittree
            - github.com/draftproof/draftproof/internal/redact
            - github.com/draftproof/draftproof/internal/telemetry
            - github.com/draftproof/draftproof/internal/linux
            - github.com/draftproof/draftproof/internal/inert
            - github.com/draftproof/draftproof/internal/llm
        stand-ins:
          list-mode: lax
          files:
            - "!$test"
            - "${config-path}/internal/fakehub/**"
            - "${config-path}/internal/fakemodel/**"
            - "${config-path}/internal/fakeregistry/**"
          deny:
            - {pkg: github.com/draftproof/draftproof, desc: imports run downward only}
        editor:
          list-mode: lax
          files:
            - "!$test"
            - "${config-path}/editor/**"
          deny:
            - {pkg: github.com/draftproof/draftproof, desc: imports run downward only}
          allow:
            - github.com/draftproof/draftproof/internal/record
            - github.com/draftproof/draftproof/internal/gittree
            - github.com/draftproof/draftproof/internal/redact
            - github.com/draftproof/draftproof/internal/telemetry
            - github.com/draftproof/draftproof/internal/linux
            - github.com/draftproof/draftproof/internal/inert
            - github.com/draftproof/draftproof/internal/policy
        agent:
          list-mode: lax
          files:
            - "!$test"
            - "${config-path}/internal/agent/**"
          deny:
            - {pkg: github.com/draftproof/draftproof, desc: imports run downward only}
          allow:
            - github.com/draftproof/draftproof/internal/record
            - github.com/draftproof/draftproof/internal/gittree
            - github.com/draftproof/draftproof/internal/redact
            - github.com/draftproof/draftproof/internal/telemetry
            - github.com/draftproof/draftproof/internal/linux
            - github.com/draftproof/draftproof/internal/inert
            - github.com/draftproof/draftproof/internal/llm
            - github.com/draftproof/draftproof/editor
        proof:
          list-mode: lax
          files:
            - "!$test"
            - "${config-path}/internal/proof/**"
          deny:
            - {pkg: github.com/draftproof/draftproof, desc: imports run downward only}
          allow:
            - github.com/draftproof/draftproof/internal/outline
            - github.com/draftproof/draftproof/internal/record
            - github.com/draftproof/draftproof/internal/gittree
            - github.com/draftproof/draftproof/internal/redact
            - github.com/draftproof/draftproof/internal/telemetry
            - github.com/draftproof/draftproof/internal/linux
            - github.com/draftproof/draftproof/internal/inert
            - github.com/draftproof/draftproof/internal/toolchain
            - github.com/draftproof/draftproof/runner
            - github.com/draftproof/draftproof/internal/workspace
            - github.com/draftproof/draftproof/internal/proof/judge
            - github.com/draftproof/draftproof/internal/findings
        judge:
          list-mode: lax
          files:
            - "!$test"
            - "${config-path}/internal/proof/judge/**"
          deny:
            - {pkg: github.com/draftproof/draftproof, desc: the judge runs nothing}
            - {pkg: os, desc: the judge runs nothing}
          allow:
            - github.com/draftproof/draftproof/internal/outline
            - github.com/draftproof/draftproof/internal/toolchain
        attempt:
          list-mode: lax
          files:
            - "!$test"
            - "${config-path}/internal/attempt/**"
          deny:
            - {pkg: github.com/draftproof/draftproof, desc: imports run downward only}
          allow:
            - github.com/draftproof/draftproof/internal/outline
            - github.com/draftproof/draftproof/internal/record
            - github.com/draftproof/draftproof/internal/gittree
            - github.com/draftproof/draftproof/internal/redact
            - github.com/draftproof/draftproof/internal/telemetry
            - github.com/draftproof/draftproof/internal/linux
            - github.com/draftproof/draftproof/internal/inert
            - github.com/draftproof/draftproof/internal/agent
            - github.com/draftproof/draftproof/internal/proof
            - github.com/draftproof/draftproof/internal/toolchain
            - github.com/draftproof/draftproof/internal/workspace
            - github.com/draftproof/draftproof/editor
            - github.com/draftproof/draftproof/runner
            - github.com/draftproof/draftproof/internal/policy
            - github.com/draftproof/draftproof/internal/llm
        report:
          list-mode: lax
          files:
            - "!$test"
            - "${config-path}/internal/report/**"
          deny:
            - {pkg: github.com/draftproof/draftproof, desc: imports run downward only}
          allow:
            - github.com/draftproof/draftproof/internal/outline
            - github.com/draftproof/draftproof/internal/record
            - github.com/draftproof/draftproof/internal/gittree
            - github.com/draftproof/draftproof/internal/redact
            - github.com/draftproof/draftproof/internal/telemetry
            - github.com/draftproof/draftproof/internal/linux
            - github.com/draftproof/draftproof/internal/inert
            - github.com/draftproof/draftproof/internal/proof
            - github.com/draftproof/draftproof/internal/toolchain
        database:
          list-mode: lax
          files:
            - "!$test"
            - "${config-path}/internal/audit/**"
            - "${config-path}/internal/store/**"
          deny:
            - {pkg: github.com/draftproof/draftproof, desc: imports run downward only}
          allow:
            - github.com/draftproof/draftproof/internal/record
            - github.com/draftproof/draftproof/internal/gittree
            - github.com/draftproof/draftproof/internal/redact
            - github.com/draftproof/draftproof/internal/telemetry
            - github.com/draftproof/draftproof/internal/linux
            - github.com/draftproof/draftproof/internal/inert
            - github.com/draftproof/draftproof/internal/audit
            - github.com/draftproof/draftproof/migrations
        receipt:
          list-mode: lax
          files:
            - "!$test"
            - "${config-path}/internal/receipt/**"
          deny:
            - {pkg: github.com/draftproof/draftproof, desc: imports run downward only}
          allow:
            - github.com/draftproof/draftproof/internal/redact
            - github.com/draftproof/draftproof/internal/telemetry
            - github.com/draftproof/draftproof/internal/linux
            - github.com/draftproof/draftproof/internal/inert
            - github.com/draftproof/draftproof/internal/ledger
            - github.com/draftproof/draftproof/internal/localrepo
            - github.com/draftproof/draftproof/internal/proof
            - github.com/draftproof/draftproof/internal/report
            - github.com/draftproof/draftproof/internal/savedfile
        erase:
          list-mode: lax
          files:
            - "!$test"
            - "${config-path}/internal/erase/**"
          deny:
            - {pkg: github.com/draftproof/draftproof, desc: imports run downward only}
          allow:
            - github.com/draftproof/draftproof/internal/store
            - github.com/draftproof/draftproof/internal/savedfile
        webhooks:
          list-mode: lax
          files:
            - "!$test"
            - "${config-path}/webhooks/**"
          deny:
            - {pkg: github.com/draftproof/draftproof, desc: imports run downward only}
          allow:
            - github.com/draftproof/draftproof/internal/record
            - github.com/draftproof/draftproof/internal/gittree
            - github.com/draftproof/draftproof/internal/redact
            - github.com/draftproof/draftproof/internal/telemetry
            - github.com/draftproof/draftproof/internal/linux
            - github.com/draftproof/draftproof/internal/inert
            - github.com/draftproof/draftproof/internal/command
            - github.com/draftproof/draftproof/internal/store
            - github.com/draftproof/draftproof/internal/audit
        poll:
          list-mode: lax
          files:
            - "!$test"
            - "${config-path}/internal/poll/**"
          deny:
            - {pkg: github.com/draftproof/draftproof, desc: imports run downward only}
          allow:
            - github.com/draftproof/draftproof/app
            - github.com/draftproof/draftproof/webhooks
            - github.com/draftproof/draftproof/internal/store
            - github.com/draftproof/draftproof/internal/audit
        fronts:
          list-mode: lax
          files:
            - "!$test"
            - "${config-path}/internal/web/**"
            - "${config-path}/internal/setup/**"
            - "${config-path}/internal/doctor/**"
            - "${config-path}/internal/sources/**"
            - "${config-path}/internal/poll/**"
          deny:
            - {pkg: github.com/draftproof/draftproof/jobs, desc: imports run downward only}
        record:
          list-mode: lax
          files:
            - "!$test"
            - "${config-path}/internal/query/**"
            - "${config-path}/internal/ledger/**"
            - "${config-path}/internal/receipt/**"
            - "${config-path}/internal/erase/**"
            - "${config-path}/internal/pause/**"
          deny:
            - {pkg: github.com/draftproof/draftproof/jobs, desc: imports run downward only}
            - {pkg: github.com/draftproof/draftproof/app, desc: imports run downward only}
            - {pkg: github.com/draftproof/draftproof/webhooks, desc: imports run downward only}
            - {pkg: github.com/draftproof/draftproof/internal/web, desc: imports run downward only}
            - {pkg: github.com/draftproof/draftproof/internal/setup, desc: imports run downward only}
            - {pkg: github.com/draftproof/draftproof/internal/doctor, desc: imports run downward only}
            - {pkg: github.com/draftproof/draftproof/internal/poll, desc: imports run downward only}
        local:
          list-mode: lax
          files:
            - "!$test"
            - "${config-path}/internal/eval/**"
            - "${config-path}/internal/history/**"
            - "${config-path}/internal/localrepo/**"
          deny:
            - {pkg: github.com/draftproof/draftproof/app, desc: it works without GitHub or Postgres}
            - {pkg: github.com/draftproof/draftproof/jobs, desc: it works without GitHub or Postgres}
            - {pkg: github.com/draftproof/draftproof/webhooks, desc: it works without GitHub or Postgres}
            - {pkg: github.com/draftproof/draftproof/internal/store, desc: it works without GitHub or Postgres}
            - {pkg: github.com/draftproof/draftproof/internal/audit, desc: it works without GitHub or Postgres}
