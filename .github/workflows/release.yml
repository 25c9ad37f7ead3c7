# A tag builds and publishes. A run by hand builds the same, and publishes nothing. See docs/internals/releasing.md.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions: {}
defaults:
  run:
    shell: bash
env:
  RUSTUP_TOOLCHAIN: "1.95"
  MATURIN: maturin==1.17.3

jobs:
  source:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false }
      - run: .github/release/check-tag "$GITHUB_REF_NAME"
        if: github.ref_type == 'tag'
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: pipx install "$MATURIN"
      - run: cargo package --locked --package armlet
      - run: maturin sdist --out dist
      - uses: actions/upload-artifact@v6
        with: { name: files-source, path: dist, if-no-files-found: error }

  build:
    needs: source
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, image: amd64 }
          - { runner: ubuntu-24.04-arm, image: arm64 }
          - { runner: macos-15-intel }
          - { runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false }
      - uses: actions/setup-python@v6
        with: { python-version: "3.13" }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: pip install "$MATURIN"
      - run: .github/release/build

      - name: Find the wheel
        id: wheel
        run: echo "path=$(echo dist/*.whl)" >> "$GITHUB_OUTPUT"
      - name: Install and start it with the action
        uses: ./
        with:
          from: ${{ steps.wheel.outputs.path }}
      - name: Call it through its proxy
        shell: armlet-shell {0}
        run: >-
          curl --fail-with-body --cacert "$SSL_CERT_FILE" --oauth2-bearer "$ARMLET_TOKEN"
          'https://management.azure.com/subscriptions?api-version=2022-12-01'

      - name: Build, try and save the image
        if: matrix.image
        env:
          ARCHITECTURE: ${{ matrix.image }}
        run: |
          docker build --tag armlet --target prebuilt --build-arg PROFILE=dist .
          docker run --rm --network none armlet --version
          docker save armlet | gzip > "dist/armlet-image-$ARCHITECTURE.tar.gz"
      - uses: actions/upload-artifact@v6
        with:
          name: files-${{ matrix.runner }}
          path: dist
          if-no-files-found: error

  # The jobs that can write compile nothing, so no dependency's build script meets their tokens.
  release:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with: { pattern: files-*, merge-multiple: true, path: dist }
      - run: sha256sum -- *.whl *.tar.gz > SHA256SUMS
        working-directory: dist
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  image:
    if: github.event_name == 'push' && vars.IMAGE_REGISTRY
    needs: release
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: read
      packages: write
    env:
      REGISTRY: ${{ vars.IMAGE_REGISTRY }}
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false }
      - uses: actions/download-artifact@v7
        with: { pattern: files-ubuntu-*, merge-multiple: true, path: dist }
      - run: docker login "$REGISTRY" --username "$GITHUB_ACTOR" --password-stdin <<< "$TOKEN"
        env:
          TOKEN: ${{ github.token }}
      - run: .github/release/push-image "$REGISTRY/$GITHUB_REPOSITORY" "${GITHUB_REF_NAME#v}" dist

  pypi:
    if: github.event_name == 'push' && vars.PUBLISH_TO_PYPI == 'true'
    needs: release
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v7
        with: { name: files-source, path: dist }
      - uses: actions/download-artifact@v7
        with: { pattern: files-*, merge-multiple: true, path: files }
      - run: cp files/*.whl dist
      - uses: pypa/gh-action-pypi-publish@release/v1
