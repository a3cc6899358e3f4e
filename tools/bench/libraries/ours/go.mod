// This program imports generated packages, so only Bazel builds it here. This file keeps it out of the go command's `./...`.
module rules_wasm_c/tools/bench/libraries/ours
