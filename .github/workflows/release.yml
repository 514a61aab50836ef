# Builds all that a release is made of, and keeps it as the run's artifacts. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  CARGO_TERM_COLOR: always
  RUSTUP_TOOLCHAIN: 1.100.1

defaults:
  run:
    shell: bash

jobs:
  executables:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The older the Linux that builds them, the more systems they run on.
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: ubuntu-22.04-arm, name: linux-aarch64 }
          - { os: windows-latest, name: windows-x86_64, suffix: .exe }
          - { os: macos-latest, name: macos-aarch64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      CARGO_PROFILE_RELEASE_STRIP: true
      FOLDER: pentad-${{ matrix.name }}
      SUFFIX: ${{ matrix.suffix }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --release --locked --bins
      - name: Gather the programs, and try them
        run: |
          mkdir "$FOLDER" dist
          cp "target/release/engine$SUFFIX" "target/release/pbrain-pentad$SUFFIX" "$FOLDER"
          cp -r CHANGELOG.md LICENSE README.md docs "$FOLDER"
          "$FOLDER/engine" bench
          printf 'START 15\nINFO timeout_turn 100\nTURN 7,7\n' | "$FOLDER/pbrain-pentad" | grep -E '^[0-9]+,[0-9]+'
      # An artifact does not keep the permission to run a file, but an archive inside it does.
      - run: tar -czf "dist/$FOLDER.tar.gz" "$FOLDER"
        if: runner.os != 'Windows'
      - run: 7z a "dist/$FOLDER.zip" "$FOLDER"
        if: runner.os == 'Windows'
      - uses: actions/upload-artifact@v6
        with:
          name: executables-${{ matrix.name }}
          path: dist/*
          if-no-files-found: error

  wheels:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Zig links against an old glibc, so that the wheel installs on any Linux of today.
          - { os: ubuntu-latest, name: linux-x86_64, options: --zig --compatibility manylinux2014 }
          - { os: ubuntu-24.04-arm, name: linux-aarch64, options: --zig --compatibility manylinux2014 }
          - { os: windows-latest, name: windows-x86_64 }
          - { os: macos-latest, name: macos-aarch64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: pip install --constraint python/requirements-dev.txt 'maturin[zig]'
      - run: maturin build --manifest-path python/Cargo.toml --release --strip --locked --out dist ${{ matrix.options }}
      - name: Install the wheel, and search
        run: |
          pip install dist/*.whl
          python -c 'import pentad; print(pentad.Engine().search(pentad.Position("h8 i9"), nodes=2000))'
      - run: maturin sdist --manifest-path python/Cargo.toml --out dist
        if: matrix.name == 'linux-x86_64'
      - uses: actions/upload-artifact@v6
        with:
          name: python-${{ matrix.name }}
          path: dist/*
          if-no-files-found: error

  npm:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: npm --prefix web ci && npm --prefix web run pack
      - uses: actions/upload-artifact@v6
        with:
          name: npm
          path: web/pentad-*.tgz
          if-no-files-found: error
