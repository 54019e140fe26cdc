name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: |
          # A test fills a small disk of its own, in a user namespace.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          .ci/run

  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - run: go build ./...
      - run: go vet ./...
      - name: Test the packages that need only Go and git
        run: >-
          go test ./internal/sys/... ./internal/config ./internal/protect ./internal/dev/layout ./internal/direnv/loaded
          ./internal/audit ./internal/audit/{configwatch,report,webhook/endpoint}
          ./internal/host/{hook,settings,transcript} ./internal/secrets/{outline,redact} ./internal/undo/store
          ./internal/guard/{command,facts,lang/winarg,lang/inline/lexer,programs,programs/subcommand} ./scripts/install
      - if: runner.os == 'macOS'
        run: go test ./internal/guard -run MacOS

  release:
    if: github.ref_type == 'tag'
    needs: [test, portable]
    runs-on: ubuntu-24.04
    concurrency: release
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - name: Check the tag against the manifest
        run: |
          version=$(jq -r .version .claude-plugin/plugin.json)
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but the manifest's version is $version."
            exit 1
          fi
      - run: go run ./scripts/release
      - name: Publish one branch per target
        run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          scripts/publish origin
      - name: Publish the zips
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/*.zip dist/checksums.txt --verify-tag --notes-file CHANGELOG.md
