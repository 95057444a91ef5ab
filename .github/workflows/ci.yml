name: CI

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

env:
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      - name: Formatting, clippy and every test, with a window under Xvfb
        if: runner.os == 'Linux'
        run: ./dev test
      - name: Clippy and the tests that need no window
        if: runner.os != 'Linux'
        run: |
          cargo clippy --workspace --all-targets --locked -- -D warnings
          cargo test --workspace --locked --no-fail-fast

  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs a glibc as new as its builder's, so this is the oldest runner.
          - { os: ubuntu-22.04, platform: linux-x86_64, suffix: "" }
          - { os: windows-latest, platform: windows-x86_64, suffix: .exe }
          - { os: macos-latest, platform: macos-aarch64, suffix: "" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      HOTFOOT: target/dist/hotfoot${{ matrix.suffix }}
      PLAYER: target/dist/hotfoot-player${{ matrix.suffix }}
      GAME: target/game${{ matrix.suffix }}
      # Players then need no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libudev-dev libasound2-dev
      - run: cargo build --profile dist --locked
      - name: Make, test, export and play a game
        run: |
          "$HOTFOOT" new target/project
          "$HOTFOOT" test target/project
          "$HOTFOOT" export target/project -o "$GAME"
          "$GAME" --headless --ticks 60
      - name: Pack both programs in a tar file, which keeps them executable
        run: |
          mkdir target/pack
          cp "$HOTFOOT" "$PLAYER" LICENSE-APACHE LICENSE-MIT NOTICES.txt target/pack
          tar -czf hotfoot-${{ matrix.platform }}.tar.gz -C target/pack .
      - uses: actions/upload-artifact@v4
        with:
          name: hotfoot-${{ matrix.platform }}
          path: hotfoot-${{ matrix.platform }}.tar.gz
          if-no-files-found: error
