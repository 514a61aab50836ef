name: CI

on:
  push:
    branches: [main]
  pull_request:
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
  test:
    strategy:
      fail-fast: false
      matrix:
        # macOS runs on Arm, and so runs every test with NEON.
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: cargo fmt --all --check
      - run: cargo clippy --workspace --all-targets --locked -- -D warnings
      - run: cargo test --workspace --locked
      - run: .ci/library && cargo package --package pentad --package pentad-protocol --locked
        if: runner.os == 'Linux'
      - run: cargo check --manifest-path fuzz/Cargo.toml
        if: runner.os == 'Linux'

  arm:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: .ci/arm

  web:
    runs-on: ubuntu-latest
    # For Debian's builds of the three browsers.
    container: rust:1.100-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      # Firefox refuses to run as root in the home of another user.
      - run: HOME=/root .ci/web

  package:
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/package-windows.sh
      - run: printf 'START 15\nINFO timeout_turn 100\nTURN 7,7\n' | dist/pbrain-pentad.exe | grep -E '^[0-9]+,[0-9]+$'
      - uses: actions/upload-artifact@v6
        with:
          name: pentad-windows
          path: dist/pentad.zip
