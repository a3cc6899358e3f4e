# shellcheck shell=bash
# Debian's wasi-libc and libc++, which the tests take for a user's own sysroot. Any version will do.

install_wasi_libc() {
  local package
  say "installing wasi-libc in $1"
  mkdir "$1"
  cd "$1" || return
  open_suite
  suite_apt get -qq download wasi-libc libc++-21-dev-wasm32 libc++abi-21-dev-wasm32
  for package in *.deb; do
    dpkg-deb --extract "$package" .
  done
}
