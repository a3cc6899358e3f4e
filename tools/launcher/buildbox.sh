# shellcheck shell=bash
# BuildBox, a remote cache and executor for the tests, from Debian's unstable suite.

buildbox_version=1.4.30

install_buildbox() {
  local version package
  on_debian || die "BuildBox comes from Debian's packages, and this machine does not run Debian."
  say "installing BuildBox $buildbox_version in $1"
  # shellcheck disable=SC2034 # debian.sh reads it.
  debian_suite=sid
  open_suite
  version=$(suite_apt cache show --no-all-versions buildbox | sed -n 's/^Version: //p')
  [[ $version == "$buildbox_version"[+-]* ]] ||
    die "Debian sid has BuildBox $version and no longer $buildbox_version. Update buildbox_version in tools/launcher/buildbox.sh."

  # apt takes nothing to be installed, so this brings every library, down to libc.
  mkdir -p "$1/download/partial" "$1/bin"
  suite_apt get -qq install --download-only --no-install-recommends -o "Dir::Cache::archives=$1/download" buildbox
  for package in "$1"/download/*.deb; do
    dpkg-deb --extract "$package" "$1"
  done
  rm -r "$1/download"
  with_own_libc "$1" buildbox-casd
  with_own_libc "$1" buildbox-run-hosttools

  # BuildBox links the inputs for a runner that is another user. For its own user it
  # copies them, which for the compiler is 300 MB an action.
  cat >"$1/bin/runner" <<'SCRIPT'
#!/usr/bin/env bash
as_nobody=(unshare --map-user=65534 --map-group=65534)
"${as_nobody[@]}" true 2>/dev/null || as_nobody=()
exec "${as_nobody[@]}" "${0%/*}/buildbox-run-hosttools" "$@"
SCRIPT
  chmod +x "$1/bin/runner"
}

# with_own_libc FOLDER PROGRAM: writes FOLDER/bin/PROGRAM. Unlike LD_LIBRARY_PATH, this does not reach the actions.
with_own_libc() {
  local libraries=$1/usr/lib/x86_64-linux-gnu
  printf '#!/usr/bin/env bash\nexec %q --library-path %q %q "$@"\n' \
    "$libraries/ld-linux-x86-64.so.2" "$libraries" "$1/usr/bin/$2" >"$1/bin/$2"
  chmod +x "$1/bin/$2"
}
