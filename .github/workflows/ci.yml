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
    strategy:
      fail-fast: false
      matrix: # together, these are `.ci/run all`
        checks: [lint, tests dask, oldest, newest, browsers, site, installs]
    runs-on: ubuntu-latest
    container: rust:1-bookworm # Debian 12, whose Python and browsers .ci/run is written for
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # one check installs earlier releases from their commits
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/cache@v5
        with:
          path: |
            /usr/local/cargo/registry
            ~/.cache/uv
            target
          key: ${{ matrix.checks }}-${{ hashFiles('Cargo.lock', 'pyproject.toml', '.ci/run', '.ci/site') }}
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run ${{ matrix.checks }}

  site:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/cache@v5
        with:
          path: target/site
          key: site-tools-${{ hashFiles('Cargo.lock', '.ci/site') }}
      # The repository's variables: the site's public address, and where it links to for Together and Odds.
      - run: .ci/site ${SITE_URL:+--url "$SITE_URL"} ${APP_URL:+--app "$APP_URL"}
        env:
          SITE_URL: ${{ vars.SITE_URL }}
          APP_URL: ${{ vars.APP_URL }}
      - uses: actions/upload-artifact@v6 # GitHub offers it as site.zip.
        with:
          name: site
          path: site/
      - uses: actions/upload-artifact@v6
        with:
          name: pyodide-wheel
          path: target/site/wheels/shutbox-*.whl
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site/

  # This needs "GitHub Actions" chosen as the source under the repository's Settings, Pages.
  pages:
    if: github.ref == 'refs/heads/main'
    needs: [checks, site]
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  container:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: pipx run uv run pytest -n 0 tests/package/container.py

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
        include:
          - os: macos-latest
            flags: --target universal2-apple-darwin
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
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
      - if: runner.os == 'macOS'
        run: brew install nginx
      - name: Run the whole suite against the wheel
        run: |
          # This runner has no Chrome. Without CI set, the tests that need it skip instead of failing.
          if [[ $RUNNER_OS-$RUNNER_ARCH == Linux-ARM64 ]]; then unset CI; fi
          uv pip install --system dist/*.whl --group dev
          python -m pytest
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.os }}
          path: dist/

  # PyPI must trust this workflow and environment: see docs/maintaining.md.
  pypi:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [checks, container, wheels]
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          path: built
      # Every platform has built an sdist. This also fails if the tag is not the package's version.
      - run: mkdir dist && cp built/*/*.whl "built/dist-ubuntu-latest/shutbox-${GITHUB_REF_NAME#v}.tar.gz" dist
      - uses: pypa/gh-action-pypi-publish@release/v1
