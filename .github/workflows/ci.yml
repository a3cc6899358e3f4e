# `test` runs .ci/run, with a remote cache if the repository names one; see docs/caching.md.
# `hosts` takes the route of most users: Bazelisk, the Bazel Central Registry and upstream's archives.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      # The tests take BuildBox from Debian's packages.
      image: debian:12
      # Without an init process, a Bazel server that has stopped stays a zombie.
      options: --init
    defaults:
      run:
        shell: bash
    steps:
      - name: Install what the launcher and the native tests need
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates curl g++ git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"

      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - name: Test and lint
        env:
          ENDPOINT: ${{ vars.REMOTE_CACHE_URL }}
          HEADER: ${{ secrets.REMOTE_CACHE_HEADER }}
          UPLOAD: ${{ github.event_name == 'push' }}
        run: |
          if [[ -z $ENDPOINT ]]; then
            echo "::notice::The variable REMOTE_CACHE_URL is not set, so this run has no remote cache."
            exec .ci/run
          fi
          printf 'build:remote-cache %q\n' "--remote_cache=$ENDPOINT" "--remote_upload_local_results=$UPLOAD" \
            ${HEADER:+"--remote_header=$HEADER"} >user.bazelrc
          .ci/run --config=remote-cache

  hosts:
    strategy:
      fail-fast: false
      matrix:
        host: [ubuntu-24.04, ubuntu-24.04-arm, macos-15]
        bazel: [8.x, 9.x]
    runs-on: ${{ matrix.host }}
    timeout-minutes: 90
    env:
      USE_BAZEL_VERSION: ${{ matrix.bazel }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - uses: bazel-contrib/setup-bazel@0.19.0

      - uses: mamba-org/setup-micromamba@v3
        if: matrix.host != 'ubuntu-24.04'

      - name: Build the codecs, and hold each to its policy and size
        run: bazel test //components/image/... //test:policy

      - name: Test the examples from a module of their own
        working-directory: examples
        run: bazel test //add/... //checksum/... //gray/... //lua/... //wc/... //words/...

      # Native twins and their tests need wasm2c, which is a program for this host alone.
      - name: Test everything
        if: matrix.host == 'ubuntu-24.04'
        run: bazel test //...
