# Every key of the operator's policy.
accounts: [Octo-Org, octocat]
toolchains:
  - /opt/node/
defaults:
  label: fix-me
  base_branches: [main, "release/*"]
  allow: [src, docs]
  protect: [src/auth]
  hide: ["**/*.secret"]
  show: [.env.test]
  ci: hold
  remote_model: false
  require: proven
  plan_approval: true
  budget: {cost_per_day: 25, tokens_per_day: 10M, runs_per_day: 10, open_pulls: 5, concurrent_runs: 2}
  limits:
    steps: 50
    tokens: 2500000
    run_time: 90m
    command_time: 5m
    memory: 1.5GiB
    disk: 10GB
    processes: 256
    cost: 2.50
    ci_repairs: 1
  registries:
    hosts: [Registry.example.com, "*.example.org", "10.0.0.5:8443"]
    go_proxy: https://mirror.example.com/go
    go_sumdb: off
    npm: https://mirror.example.com/npm/
    pypi: https://mirror.example.com/pypi/simple
    cargo: https://mirror.example.com/cargo/
    maven: https://mirror.example.com/maven
    ca_file: /etc/ssl/company.pem
repositories:
  octo-org/*:
    ci: run
    protect: [db]
    limits:
      steps: 70
  Octo-Org/API:
    ci: hold
    remote_model: true
    allow: [api]
    hide: [private]
    show: []
    require: passing
    plan_approval: false
    budget: {open_pulls: 8}
    registries:
      npm: http://npm.example.com:4873
installation_budget:
  cost_per_day: $1,500
  concurrent_runs: 8
prices:
  openai/gpt-5.4: {input: 2, cache_read: 0.10, cache_write: 0, output: $10}
  compatible/Org/Coder:7b: {input: 0.40, output: 1.60}
  compatible/local: {input: 0, output: 0}
