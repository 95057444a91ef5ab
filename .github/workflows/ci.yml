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

  cross:
    strategy:
      fail-fast: false
      matrix:
        command: [test-windows, test-arm64, test-web]
    runs-on: ubuntu-24.04
    # Debian has other processors' libraries in the same archive, and Wine 10.
    container: debian:13
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git rustup wine wine64
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: ./dev ${{ matrix.command }}

  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs a glibc as new as its builder's, so it is built in an older system.
          - { os: ubuntu-24.04, container: "ubuntu:22.04", platform: linux, suffix: "" }
          - { os: windows-latest, container: "", platform: windows, suffix: .exe }
          - { os: macos-latest, container: "", platform: macos, suffix: "" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    env:
      HOTFOOT: target/dist/hotfoot${{ matrix.suffix }}
      PLAYER: target/dist/hotfoot-player${{ matrix.suffix }}
      GAME: target/game${{ matrix.suffix }}
      # Players then need no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - if: runner.os == 'Linux'
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates curl gcc git libc6-dev pkg-config libudev-dev libasound2-dev
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --profile dist --locked
      - name: Make, test, export and play a game
        run: |
          "$HOTFOOT" new target/project
          "$HOTFOOT" test target/project
          "$HOTFOOT" export target/project -o "$GAME"
          "$GAME" --headless --ticks 60
      - name: Sign an app with the hardened runtime, without its entitlement and with it, and play it
        if: runner.os == 'macOS'
        run: |
          "$HOTFOOT" export target/project --platform macos -o target/game.zip
          unzip target/game.zip -d target/app
          app=$(echo target/app/*.app)
          codesign --force --options runtime --sign - "$app"
          "$app"/Contents/MacOS/* --headless --ticks 600
          codesign --force --options runtime --sign - --entitlements "$app/Contents/Resources/entitlements.plist" "$app"
          codesign --verify --strict "$app"
          "$app"/Contents/MacOS/* --headless --ticks 600
      - uses: actions/upload-artifact@v4
        with:
          name: built-${{ matrix.platform }}
          path: |
            ${{ env.HOTFOOT }}
            ${{ env.PLAYER }}
          if-no-files-found: error

  web-player:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cross/web/build hotfoot-player
      - uses: actions/upload-artifact@v4
        with:
          name: built-web
          path: target/web/hotfoot-player.wasm
          if-no-files-found: error

  archives:
    needs: [binary, web-player]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: built-*
      - name: Pack each system's programs with every player, in a tar file, which keeps them executable
        run: |
          chmod +x built-*/*
          for built in built-*; do
            mkdir -p "players/${built#built-}"
            cp "$built"/hotfoot-player* "players/${built#built-}"
          done
          for built in built-{linux,macos,windows}; do
            cp -r players LICENSE-APACHE LICENSE-MIT NOTICES.txt "$built"
            tar -czf "hotfoot-${built#built-}.tar.gz" -C "$built" .
          done
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: hotfoot-*.tar.gz
          if-no-files-found: error
