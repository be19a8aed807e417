# A tag such as v0.2.0 makes a draft release with the programs, the wheels, the npm package and the static site.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu, so that the program runs on an old C library.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe, flags: -C target-feature=+crt-static }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-latest, target: aarch64-apple-darwin }
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/release/hensoku${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install stable --profile minimal --target "$TARGET" && rustup default stable

      - name: Build the program
        run: cargo build --release --locked --target "$TARGET"
        env:
          RUSTFLAGS: ${{ matrix.flags }}
      - name: Check that it searches the nodes that the manual states
        run: |
          nodes=$("$PROGRAM" bench | tail -n 1 | cut -d ' ' -f 1)
          grep -F "\`$nodes nodes\`" docs/performance.md
      - name: Pack it
        run: |
          mkdir dist "hensoku-$TARGET"
          cp -R "$PROGRAM" README.md CHANGELOG.md LICENSE-* docs "hensoku-$TARGET"
          python -m zipfile -c "dist/hensoku-$TARGET.zip" "hensoku-$TARGET"

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --locked --out dist --target-dir target/wheel
      - name: Check that it installs and plays
        run: |
          python -m pip install dist/*.whl
          cd "$RUNNER_TEMP"
          python -c "import hensoku; assert hensoku.Game('glinski').best_turn(nodes=1000)"
          hensoku perft --depth 3 | grep -F "Nodes searched: 8902"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown && rustup default stable
      - name: Build the npm package and the static site
        working-directory: bindings/js
        run: |
          mkdir ../../dist
          npm ci
          npm pack --pack-destination ../../dist
          npm run site -- "$RUNNER_TEMP/hensoku-site"
          python3 -m zipfile -c ../../dist/hensoku-site.zip "$RUNNER_TEMP/hensoku-site"
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [native, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
