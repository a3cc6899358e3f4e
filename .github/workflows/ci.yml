# Runs .ci/run, with a remote cache if the repository names one. See docs/caching.md.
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

      - uses: actions/checkout@v4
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
