name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    container: rust:1-bookworm # Debian 12, whose Python and browsers .ci/run is written for
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # one check installs release 1.0.0 from its commit
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
        include:
          - os: macos-latest
            flags: --target universal2-apple-darwin
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'macOS'
        run: rustup target add x86_64-apple-darwin aarch64-apple-darwin
      - name: Build
        run: |
          python -m pip install uv
          python .ci/describe.py "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_SHA" > .ci/description.md
          bash .ci/dist dist ${{ matrix.flags }}
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl pytest pytest-xdist hypothesis
          python -m pytest tests/core/test_reference.py tests/core/test_signature.py
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.os }}
          path: dist/
