# A version tag builds and tests the executables and Claude Desktop's bundle, then drafts a release for a maintainer to publish.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: win-x64, os: windows-latest }
          - { name: macos-arm64, os: macos-latest }
          - { name: linux-x64, os: ubuntu-latest }
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          package-manager-cache: false
      - name: Check that the tag is the package's version
        if: github.ref_type == 'tag'
        shell: bash
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - name: Build the executable and run the end-to-end tests on it
        run: npm run test:exe
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: release/narraleaf-${{ matrix.name }}.zip*
          if-no-files-found: error

  bundle:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - name: Build the bundle and test it on the Node.js that Claude Desktop has
        run: npm run build:mcpb && npx vitest run test/mcpb
      - uses: actions/upload-artifact@v7
        with:
          name: mcpb
          path: release/narraleaf.mcpb*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [build, bundle]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Verify and gather the checksums
        run: |
          cat ./*.sha256 > SHA256SUMS.txt
          sha256sum --check SHA256SUMS.txt
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*.zip narraleaf.mcpb SHA256SUMS.txt
