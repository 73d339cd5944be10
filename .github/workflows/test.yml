name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  debian:
    name: Every stage, on Debian
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 120
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  unix:
    name: PHP ${{ matrix.php }} ${{ matrix.ts }} on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
        php: ['8.2', '8.3', '8.4', '8.5']
        ts: [ts, nts]
    steps:
      - uses: actions/checkout@v4
      - uses: shivammathur/setup-php@v2
        with:
          php-version: ${{ matrix.php }}
          coverage: none
        env:
          phpts: ${{ matrix.ts }}
      - run: phpize && ./configure && make -j4
      # run-tests.php skips everything, and succeeds, when the extension does not load.
      - run: php -n -d "extension=$PWD/modules/chime.so" --ri chime
      - run: php -n run-tests.php -n -d "extension=$PWD/modules/chime.so" -q -j2 --show-diff tests/php

  windows:
    name: PHP ${{ matrix.php }} ${{ matrix.ts }} on Windows
    runs-on: windows-2022
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        php: ['8.2', '8.4']
        ts: [ts, nts]
    defaults:
      run:
        shell: cmd
    steps:
      - uses: actions/checkout@v4
      - uses: php/setup-php-sdk@v0.12
        id: sdk
        with:
          version: ${{ matrix.php }}
          arch: x64
          ts: ${{ matrix.ts }}
      - uses: ilammy/msvc-dev-cmd@v1
        with:
          arch: x64
          toolset: ${{ steps.sdk.outputs.toolset }}
      - run: phpize
      - run: configure --enable-chime --with-prefix=${{ steps.sdk.outputs.prefix }}
      - run: nmake
      - run: php -n -d extension=%CD%\x64\Release${{ matrix.ts == 'ts' && '_TS' || '' }}\php_chime.dll --ri chime
      # The other folders need signals, Unix sockets or pipes that can be polled.
      - run: nmake test TESTS="-q --show-diff tests\php\timers tests\php\timeouts tests\php\store tests\php\cron"

  core:
    name: The core on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: macos-latest
            install: brew install googletest
            options: ''
          - os: windows-2022
            install: vcpkg install gtest:x64-windows-static-md
            options: --toolchain C:/vcpkg/scripts/buildsystems/vcpkg.cmake -DVCPKG_TARGET_TRIPLET=x64-windows-static-md
    steps:
      - uses: actions/checkout@v4
      - run: ${{ matrix.install }}
      - run: cmake -S . -B "${{ runner.temp }}/core" -DCMAKE_BUILD_TYPE=Release ${{ matrix.options }}
      - run: cmake --build "${{ runner.temp }}/core" --config Release --parallel 4
      - run: ctest --test-dir "${{ runner.temp }}/core" -C Release --output-on-failure --no-tests=error
