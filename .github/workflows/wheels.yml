# Builds the sdist and a wheel for each platform, and keeps them as artifacts. It publishes nothing.
name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  sdist:
    runs-on: ubuntu-latest
    outputs:
      checksum: ${{ steps.checksum.outputs.value }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build the sdist, and install from it
        run: |
          python -m pip install build
          python -m build --sdist
          python -m pip install "$(echo dist/*.tar.gz)[rl]"
      - name: Find the checksum that every wheel must give
        id: checksum
        shell: bash
        run: |
          python tools/checksums.py | tee checksums.txt
          echo "value=$(tail -n 1 checksums.txt)" >> "$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist/*.tar.gz

  wheels:
    needs: sdist
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-15-intel, macos-latest]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install cibuildwheel==4.4.0
      - run: python -m cibuildwheel --output-dir wheelhouse
        env:
          SIMKIT_CHECKSUM: ${{ needs.sdist.outputs.checksum }}
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl
