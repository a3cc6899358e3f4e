# shellcheck shell=bash disable=SC2154 # $cache comes from the caller.
# Bazel modules without the Bazel Central Registry: from Debian and from Go's module system.

# Module, package, folder under usr/share/bazel, and a digest of that folder,
# which unlike the package's own checksum outlives a Debian revision.
debian_modules=(
  "bazel_features bazel-features tools/features bfb1f8d3a426d1904b743ebef802242a9449f0e05f5aeb7ed91c9e71b79886a2"
  "bazel_skylib bazel-skylib tools/skylib 4f2af06d5e0bb0d7b219340a7d1c519ad995af862739549409dfcb3e86a53f0d"
  "platforms bazel-platforms tools/platforms 22631765e1d3bac717731f393c64c67610aa6fb6d62af5ac28c7c3e2ea1a9b11"
  "rules_cc bazel-rules-cc rules/cc d1d8a5385597125830fcd3691ba30723cc5c6f28b18d815efe4e3964495d9bb2"
  "rules_license bazel-rules-license rules/license 35ca4cffa835d0f8c190267fb4da89184e9ae1380b1b25265893988f57df4735"
  "rules_proto bazel-rules-proto rules/proto 8f08883c1fbb5ba1a0daec3db117ca9877724a393fce367cf0f185c789395068"
  "rules_shell bazel-rules-shell rules/shell 1169e736c37f54f21b4d1f0431c947e32ff1ecc4dde4042595be8ed60e6763d7"
)

# Module, Go module, and its go.sum hash.
go_modules=(
  "rules_go github.com/bazelbuild/rules_go@v0.59.0 h1:RLhOwYIqeMgBpKelHEWTfIPjA37so3oa/rX+/qqq/P4="
  "gazelle github.com/bazelbuild/bazel-gazelle@v0.47.0 h1:g3Rr1ZbkC1Pk20aOgBITxSD/efS1WbaSty5jC786Z3Q="
)

# Named by the modules above, and never loaded from.
empty_modules=(buildozer package_metadata protobuf rules_java rules_python zlib)

true_modules=("${debian_modules[@]%% *}" "${go_modules[@]%% *}")

# If Debian no longer has one of them, the folder gets no all.bazelrc, and the registry serves them all.
install_modules() {
  say "installing Bazel modules in $1"
  mkdir -p "$1/modules" "$1/download"
  cd "$1/download" || return
  say "  [1/2] rules_cc and others from Debian"
  install_debian_modules "$1/modules"
  if [[ -n ${gone:-} ]]; then
    say "Debian no longer has the pinned $gone, so Bazel's modules will come from its registry."
    return
  fi
  say "  [2/2] rules_go and Gazelle"
  install_go_modules "$1/modules"
  install_empty_modules "$1/modules"
  cd .. && rm -r download
  write_overrides "$1" "" >"$1/all.bazelrc"
  touch "$1/none.bazelrc"
}

install_debian_modules() {
  local row module package folder digest packages=()
  for row in "${debian_modules[@]}"; do
    read -r _ package _ <<<"$row"
    packages+=("$package")
  done
  open_suite
  for package in "${packages[@]}"; do
    suite_apt cache show "$package" &>/dev/null || { gone=$package && return; }
  done
  suite_apt get -qq download "${packages[@]}"
  for row in "${debian_modules[@]}"; do
    read -r module package folder digest <<<"$row"
    dpkg-deb --extract "$package"_*.deb .
    mv "usr/share/bazel/$folder" "$1/$module"
    [[ $(cd "$1/$module" && find . -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum) == "$digest  -" ]] ||
      { gone=$package && return; }
  done
  # Bazel 8 has no such native rule.
  sed -i '/native\.cc_proto_library/d' "$1/rules_cc/cc/defs.bzl"
}

install_go_modules() {
  local row module path sum report
  for row in "${go_modules[@]}"; do
    read -r module path sum <<<"$row"
    report=$(GOWORK=off go mod download -json "$path") || die "could not download $path: $report"
    [[ $report == *"\"Sum\": \"$sum\""* ]] || die "$path does not have the pinned hash $sum. Check GOPROXY."
    cp -R --no-preserve=mode "$(go env GOMODCACHE)/$path" "$1/$module"
    find "$1/$module" \( -name '*.sh' -o -name '*.bash' \) -exec chmod +x {} +
  done
  # Gazelle builds its own tools from vendor/, which a Go module leaves out.
  (cd "$1/gazelle" && GOWORK=off go mod vendor -e 2>../../gazelle-vendor.log) ||
    die "could not download Gazelle's dependencies: $(<"$1/../gazelle-vendor.log")"
  # Its flags name the output base, so Go's cache would never hit. The list of sources that it checks is pinned.
  sed -i \
    -e '/"-gcflags",/d; /"all=-trimpath="/d; s/"-asmflags",/"-trimpath",/' \
    -e 's/if "windows" not in ctx.os.name:/if False:/' \
    "$1/gazelle/internal/go_repository_tools.bzl"

  # The machine's Go stands in for every SDK that a module would download, under that SDK's name and version.
  sed -i \
    -e 's/enumerate(module.tags.download + additional_download_tags)/[]/' \
    -e 's/enumerate(module.tags.host)/enumerate(module.tags.host + module.tags.download + additional_download_tags)/' \
    -e 's/fail("go_sdk.host: cannot be used in non-root.*/pass/' \
    "$1/rules_go/go/private/extensions.bzl"
  # Only the user's own go_sdk.host(), which has no version, follows a GOROOT among Bazel's flags.
  sed -i \
    -e 's/fail("SDK is version.*/pass/' \
    -e 's/if "GOROOT" in ctx.os.environ:/if "GOROOT" in ctx.os.environ and not ctx.attr.version:/' \
    -e 's/"env", "GOROOT"\])/"env", "GOROOT"], environment = {"GOROOT": ""})/' \
    "$1/rules_go/go/private/sdk.bzl"
}

install_empty_modules() {
  local module
  for module in "${empty_modules[@]}"; do
    mkdir "$1/$module"
    echo "module(name = \"$module\")" >"$1/$module/MODULE.bazel"
  done
  # Gazelle calls this macro in each Go repository.
  mkdir "$1/package_metadata/rules"
  touch "$1/package_metadata/rules/BUILD.bazel"
  cat >"$1/package_metadata/rules/package_metadata.bzl" <<'BZL'
def package_metadata(name, visibility = None, **_kwargs):
    native.filegroup(name = name, applicable_licenses = [], visibility = visibility)
BZL
}

# write_overrides FOLDER WANTED: leaves out the empty stand-in of each module in WANTED, a list with spaces around each.
write_overrides() {
  local module
  for module in "${true_modules[@]}" "${empty_modules[@]}"; do
    [[ $2 == *" $module "* ]] || printf 'common %q\n' "--override_module=$module=$1/modules/$module"
  done
  printf 'common %s\n' --lockfile_mode=off --incompatible_autoload_externally= --check_direct_dependencies=off
}
