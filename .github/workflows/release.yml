name: Release

on:
  push: {tags: ["v*"]}

permissions: {}

jobs:
  release:
    name: Build, attest and publish
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: write # to make the release
      id-token: write # to sign its provenance
      attestations: write # to store that
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: {persist-credentials: false, fetch-depth: 0}
      - uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
        # A release takes nothing from a cache that another workflow wrote.
        with: {go-version: "1.26", check-latest: true, cache: false}
      - run: make vulnerabilities release-tools
      - run: make release
        env: {GITHUB_TOKEN: "${{ github.token }}", PUBLISH: "yes"}
      - uses: actions/attest@1e69f48acb82d1966a394da916b4c1698aa569d6 # v4.2.2
        with: {subject-checksums: dist/checksums.txt}
      - run: gh release edit "$GITHUB_REF_NAME" --draft=false
        env: {GH_TOKEN: "${{ github.token }}"}
