name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    name: Test (${{ matrix.os }}, Python ${{ matrix.python }}, ${{ matrix.libraries }} libraries)
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.15"]
        libraries: [newest]
        include:
          - { os: ubuntu-latest, python: "3.11", libraries: lowest }
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/prepare
        with:
          python: ${{ matrix.python }}
      - name: Pin each library to its lower bound
        if: matrix.libraries == 'lowest'
        run: |
          pip install uv
          uv pip compile --resolution lowest-direct pyproject.toml -o "$RUNNER_TEMP/lowest.txt"
          echo "PIP_CONSTRAINT=$RUNNER_TEMP/lowest.txt" >> "$GITHUB_ENV"
      - run: pip install -e '.[test]'
      - run: pytest -q -n auto --thorough

  lint:
    name: Lint
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/prepare
      - run: pip install -e '.[lint]'
      - run: ruff check . && ruff format --check .
      - run: mypy
      - run: lint-imports

  build:
    name: Build (${{ matrix.os }})
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle needs a C library as new as the one that it was built with.
        os: [ubuntu-24.04, windows-latest, macos-latest, macos-15-intel]
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/prepare
      - run: pip install -e '.[bundle]' hatchling openpyxl
      - name: Build and check the wheel
        run: python .ci/check_wheel.py --clean --keep build/wheel
      - name: Build the bundle
        run: pyinstaller -y resources/packaging/bundle.spec
      - name: Check the bundle
        run: python .ci/check_bundle.py
      - name: Build and check the installer
        if: runner.os == 'Windows'
        run: |
          choco install nsis --yes --no-progress
          version=$(hatchling version)
          "/c/Program Files (x86)/NSIS/makensis" "-DVERSION=$version" resources/packaging/installer.nsi
          python .ci/check_installer.py
      # An artifact keeps neither links nor the right to execute, so those two go into an archive.
      - name: Pack the bundle
        run: |
          mkdir build/upload
          case "$RUNNER_OS" in
            Linux) tar -C dist -czf build/upload/boundary-lab.tar.gz boundary-lab ;;
            macOS) ditto -c -k --keepParent "dist/Boundary Lab.app" build/upload/boundary-lab.zip ;;
            Windows) mv dist/boundary-lab dist/boundary-lab-setup.exe build/upload/ ;;
          esac
      - uses: actions/upload-artifact@v6
        with:
          name: boundary-lab-${{ runner.os }}-${{ runner.arch }}
          path: build/upload
          if-no-files-found: error
      - uses: actions/upload-artifact@v6
        if: runner.os == 'Linux'
        with:
          name: wheel
          path: build/wheel
          if-no-files-found: error
