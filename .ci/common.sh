# shellcheck shell=bash
# What .ci/run and .ci/full share: their tools, and the count of results.

set -uo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

launcher=$PWD/tools/launcher
# shellcheck source=tools/launcher/cache.sh
source "$launcher/cache.sh"
# shellcheck source=tools/launcher/conda.sh
source "$launcher/conda.sh"

if [[ -z ${RULES_WASM_C_TEST_DATA:-} && -d ../shared/data ]]; then
  RULES_WASM_C_TEST_DATA=$(realpath ../shared/data)
  export RULES_WASM_C_TEST_DATA
fi
[[ -n ${RULES_WASM_C_TEST_DATA:-} ]] || echo "RULES_WASM_C_TEST_DATA is not set, so the tests of public images are skipped."

# Go then compiles a package once, wherever its copy lies: for the linters, the tests and Gazelle.
export GOFLAGS="${GOFLAGS:-$(go env GOFLAGS 2>/dev/null)} -trimpath"

passed=0
failed=0
log=$(mktemp)
trap 'rm -f "$log"' EXIT

# suite PASS_PATTERN FAIL_PATTERN COMMAND...: counts the lines that match. A
# command that fails counts as a failure even if no line says so.
suite() {
  local status failures
  echo "== [$SECONDS s] ${*:3}"
  "${@:3}" 2>&1 | tee "$log"
  status=${PIPESTATUS[0]}
  failures=$(grep -cE "$2" "$log")
  ((status == 0 || failures > 0)) || failures=1
  passed=$((passed + $(grep -cE "$1" "$log")))
  failed=$((failed + failures))
}

# cached_bazel COMMAND ARGUMENT...: with the script's own arguments, and the disk cache that test/workspace uses.
bazel_flags=("--disk_cache=$cache/disk_cache" "$@")
cached_bazel() { tools/bazel "$1" "${bazel_flags[@]}" "${@:2}"; }

bazel_tests() { suite '^//.* PASSED in ' '^//.* (FAILED|TIMEOUT|NO STATUS)' cached_bazel test --keep_going "$@"; }

# check COMMAND...: one result, by exit status.
check() {
  echo "== [$SECONDS s] $*"
  if "$@"; then
    passed=$((passed + 1))
  else
    echo "FAILED: $*"
    failed=$((failed + 1))
  fi
}

# start_checks FUNCTION ARGUMENT...: runs its suites and checks in the background, until collect_checks prints and counts them.
start_checks() {
  background=$(mktemp -d)
  count_apart "$@" &>"$background/output" &
  background_job=$!
}

count_apart() {
  passed=0 failed=0 log=$background/log
  "$@"
  echo "$passed $failed" >"$background/counts"
}

collect_checks() {
  local passes=0 failures=1
  wait "$background_job"
  cat "$background/output"
  read -r passes failures <"$background/counts"
  ((passed += passes, failed += failures))
  rm -r "$background"
}

tracked() { git ls-files --cached --others --exclude-standard "$@"; }

# with_generated_go COMMAND...: runs it in a copy of the checkout that has the packages of
# wasm_go_library for $engine, by default wazero, so that the go command can read the code that imports them.
with_generated_go() (
  tree=$(mktemp -d)
  trap 'rm -rf "$tree"' EXIT
  cached_bazel build //test/golang:"generated_${engine:-wazero}" || exit
  cp -RL --no-preserve=mode bazel-bin/test/golang/"generated_${engine:-wazero}"/{codecs,test} "$tree"
  tracked -z '*.go' '*.tmpl' go.mod go.sum | xargs -0 cp --parents --target-directory "$tree"
  cd "$tree" && "$@"
)

finish() {
  tools/bazel shutdown
  echo "== [$SECONDS s] done"
  echo "$passed passed, $failed failed"
  ((failed == 0))
}
