name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    # The program needs at least the glibc that it was built with, so the system is pinned.
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - name: Test, lint, build and self-test
        run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: dist/foldwise-*
          if-no-files-found: error

  windows:
    runs-on: windows-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: choco install nsis --yes --no-progress
      - run: python dev.py build
      - name: Install, self-test and uninstall
        shell: pwsh
        run: |
          $folder = "$env:LOCALAPPDATA\Programs\Foldwise"
          Start-Process (Get-Item dist\*-setup.exe).FullName /S -Wait
          & "$folder\foldwise.com" self-test
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          Start-Process "$folder\uninstall-foldwise.exe" /S -Wait
          if (Test-Path $folder) { throw "The uninstaller left files behind." }
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: dist/foldwise-*
          if-no-files-found: error

  macos:
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python dev.py build
      - name: Unpack and self-test
        run: |
          ditto -x -k dist/foldwise-*.zip "$RUNNER_TEMP"
          "$RUNNER_TEMP/Foldwise.app/Contents/MacOS/foldwise" self-test
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: dist/foldwise-*
          if-no-files-found: error
