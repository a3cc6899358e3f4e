# shellcheck shell=bash disable=SC2154 # $launcher comes from the caller.
# The programs with which the port command runs a library's own build. No build action runs them.

# provide_build_tools SET: each line of build_tools/SET.txt is a package as NAME=VERSION=BUILD, and its sha256.
provide_build_tools() {
  tool_set=$1 pins=$launcher/build_tools/$1.txt
  provide "$1" "$pins" install_build_tools
}

install_build_tools() {
  local spec sha256 specs=()
  say "installing $tool_set for the port command (once)"
  use_micromamba
  while read -r spec sha256; do
    specs+=("${spec}[sha256=$sha256]")
  done <"$pins"
  conda_create "$1" "${specs[@]}"
}
