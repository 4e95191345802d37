name: Build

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

jobs:
  executable:
    name: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build runs on no system older than the one that made it.
          - { system: linux, runner: ubuntu-22.04 }
          - { system: windows, runner: windows-2025 }
          - { system: macos, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip

      - name: Install what the build needs
        run: python -m pip install --no-deps -r requirements.txt

      - name: Install a display
        if: matrix.system == 'linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq xvfb xdotool

      - name: Build
        run: pyinstaller --noconfirm build.spec

      - name: Start the build, host and join with it, and run the built-in model
        run: python -m pytest -m slow --timeout 600 tests/shipping/test_executable.py tests/shipping/test_on_a_desktop.py

      # The upload would drop modes and symlinks, so each system's own tool makes the zip.
      - name: Zip
        working-directory: dist
        env:
          SYSTEM: ${{ matrix.system }}
        run: |
          case "$SYSTEM" in
            linux) zip -q -r -9 --symlinks wishforge-linux.zip wishforge ;;
            windows) 7z a -tzip -mx=9 wishforge-windows.zip wishforge ;;
            macos) ditto -c -k --sequesterRsrc --keepParent Wishforge.app wishforge-macos.zip ;;
          esac

      - uses: actions/upload-artifact@v4
        with:
          name: wishforge-${{ matrix.system }}
          path: dist/wishforge-${{ matrix.system }}.zip
          if-no-files-found: error
          compression-level: 0
