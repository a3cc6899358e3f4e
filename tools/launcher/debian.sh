# shellcheck shell=bash disable=SC2154 # $cache comes from the caller.
# Reads a suite of Debian through the machine's own mirror, as any user, and installs nothing.

# A caller may set another before open_suite.
debian_suite=forky

on_debian() {
  [[ -r /etc/os-release && $'\n'$(</etc/os-release)$'\n' == *$'\nID=debian\n'* ]]
}

# Points suite_apt at fresh private lists of the suite, which this shell holds until it exits.
open_suite() {
  local state=$cache/apt/$debian_suite codename mirror
  mkdir -p "$state/lists/partial" "$state/cache/archives/partial"
  exec 8>"$state/lock"
  flock 8

  codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  # shellcheck disable=SC2016 # apt expands it.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' \
    "Release: $codename" 'Component: main' 'Identifier: Packages' | sed -n 1p)
  [[ -n $mirror ]] || die "apt knows no mirror for '$codename main'. Add one, or install Bazelisk."
  printf '%s [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s %s main\n' \
    deb "$mirror" "$debian_suite" deb-src "$mirror" "$debian_suite" >"$state/sources.list"

  # The machine's own settings hold, except for its hooks, which write to system folders.
  cat >"$state/apt.conf" <<CONFIG
#clear APT::Update;
Dir::Etc::sourceparts "-";
Dir::Etc::sourcelist "$state/sources.list";
Dir::State::lists "$state/lists";
Dir::State::status "/dev/null";
Dir::Cache "$state/cache";
Dir::Cache::pkgcache "pkgcache.bin";
Acquire::Languages "none";
Acquire::IndexTargets::deb::DEP-11::DefaultEnabled "false";
APT::Sandbox::User "$(id -un)";
CONFIG
  suite_apt get -qq update
}

# suite_apt get|cache ARGUMENT...
suite_apt() {
  "apt-$1" --config-file "$cache/apt/$debian_suite/apt.conf" "${@:2}"
}

# list_sources PACKAGE: prints each upstream version and then Debian's for it, the oldest first.
list_sources() {
  suite_apt cache showsrc --only-source "$1" | sed -nE 's/^Version: (([0-9]+:)?(.*)-[^-]*)$/\3 \1/p' | sort --version-sort
}

# download_source PACKAGE UPSTREAM_VERSION: the upstream archive outlives Debian's revisions of it.
download_source() {
  local version
  version=$(list_sources "$1" | awk -v want="$2" '$1 == want "" { found = $2 } END { print found }')
  [[ -n $version ]] || die "Debian $debian_suite no longer has $1 $2."
  suite_apt get -qq source --download-only --tar-only --only-source "$1=$version"
}
