// These packages import generated ones, so only Bazel builds them here. This file keeps them out of the go command's `./...`.
module rules_wasm_c/test/golang
