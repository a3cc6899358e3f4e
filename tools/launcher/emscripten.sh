# shellcheck shell=bash
# emcc and make, the build benchmark's peer.

install_emscripten() {
  say "installing Emscripten in $1"
  use_micromamba
  conda_create "$1" emscripten=4.0.9 make=4.4.1
}
