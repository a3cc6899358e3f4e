# shellcheck shell=bash
# emcc and make, the build benchmark's peer.

install_emscripten() {
  say "installing Emscripten in $1"
  use_micromamba
  conda_create "$1" emscripten=4.0.9 make=4.4.1
  # That package asks for Binaryen 117, which lacks a flag that emcc -O3 passes.
  conda_create "$1/binaryen" binaryen=121
}
