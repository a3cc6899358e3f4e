# shellcheck shell=bash
# A Go too old for our programs, which the tests take for a user's own SDK.

install_older_go() {
  say "installing an older Go in $1"
  use_micromamba
  conda_create "$1" go-nocgo=1.23
}
