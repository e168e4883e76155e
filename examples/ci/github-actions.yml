# Save as .github/workflows/tables.yml. It expects quadcert's source in third_party/quadcert, as a
# submodule or a copy.
name: Quadrature tables

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true

      - name: Install the libraries
        run: |
          sudo apt-get update
          sudo apt-get install -y autoconf automake libtool pkg-config \
            libflint-dev libmpfr-dev liblapacke-dev libyajl-dev

      - name: Build quadcert
        working-directory: third_party/quadcert
        run: |
          autoreconf --install
          ./configure
          make -j"$(nproc)" quadcert
          echo "$PWD" >> "$GITHUB_PATH"

      - name: Check the Gauss rule
        run: quadcert check tables/gauss7.h --strict --against gauss:7 --as binary64

      - name: Check the triangle rule
        run: >
          quadcert check tables/triangle5.csv --strict
          --measure triangle --degree 5 --require positive,inside
