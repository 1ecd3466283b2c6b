name: CI

on:
  push: {branches: [main]}
  pull_request:

permissions: {}

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    name: Lint and test
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    permissions: {contents: read}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: {persist-credentials: false}
      - uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
        with: {go-version: "1.26", check-latest: true}
      - name: Let the sandbox work on Ubuntu 24.04
        run: |
          sudo apt-get update -qq && sudo apt-get install -qq -y meson libcap-dev
          git clone --depth 1 --branch v0.12.0 https://github.com/containers/bubblewrap "$RUNNER_TEMP/bubblewrap"
          meson setup "$RUNNER_TEMP/build" "$RUNNER_TEMP/bubblewrap" && sudo meson install -C "$RUNNER_TEMP/build"
          sudo apparmor_parser --replace deploy/systemd/apparmor
          # The tests' binaries are not at the profile's path.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
