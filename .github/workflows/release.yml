# Attaches the source archive, and the Windows DLLs under the names that PIE looks for, to a release.
name: Release

on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  matrix:
    runs-on: ubuntu-latest
    outputs:
      matrix: ${{ steps.matrix.outputs.matrix }}
    steps:
      - uses: actions/checkout@v4
      - uses: php/php-windows-builder/extension-matrix@v1
        id: matrix
        with:
          php-version-list: 8.2, 8.3, 8.4, 8.5
          arch-list: x64

  dll:
    needs: matrix
    runs-on: ${{ matrix.os }}
    strategy:
      matrix: ${{ fromJson(needs.matrix.outputs.matrix) }}
    steps:
      - uses: actions/checkout@v4
      - uses: php/php-windows-builder/extension@v1
        with:
          php-version: ${{ matrix.php-version }}
          arch: ${{ matrix.arch }}
          ts: ${{ matrix.ts }}
          args: --enable-chime
          # It would run all of tests/, much of which needs Unix. The Test workflow runs the rest.
          run-tests: 'false'

  attach:
    needs: dll
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: php/php-windows-builder/release@v1
        with:
          release: ${{ github.event.release.tag_name }}
          token: ${{ github.token }}
      - uses: actions/checkout@v4
      - run: gh release upload "$TAG" "$(tools/dist)"
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
