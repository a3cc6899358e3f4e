# shellcheck shell=bash disable=SC2154 # $provided, $bazel and the lists of modules come from the caller.
# Decides which of the launcher's modules a workspace gets. One that needs only those asks no registry.

workspace_root() {
  local folder=$PWD
  until [[ -z $folder || -e $folder/MODULE.bazel ]]; do
    folder=${folder%/*}
  done
  echo "$folder"
}

# choose_modules ARGUMENT...: takes Bazel's, and sets $modules_rc. That is empty if all modules are to come from a registry.
choose_modules() {
  local root foreign key
  modules_rc=$provided/all.bazelrc root=$(workspace_root)
  [[ -e $root/MODULE.bazel ]] || return 0
  foreign=$(foreign_dependencies "$root/MODULE.bazel")
  [[ -n $foreign ]] || return 0

  sort_arguments "$@"
  key=$({ cat "$root"/{MODULE.bazel,*.MODULE.bazel,.bazelrc} 2>/dev/null || true; echo "$root ${registry_flags[*]}"; } | cksum)
  modules_rc=$provided/chosen/${key// /-}.bazelrc
  if [[ ! -e $modules_rc ]]; then
    say "finding out which Bazel modules this workspace needs"
    # shellcheck disable=SC2086 # Each is a word.
    choose_anew $foreign || return 0
  fi
  [[ -s $modules_rc ]] || modules_rc=
}

# Prints each bazel_dep that the launcher has no true copy of, and "include" if another file may have more.
foreign_dependencies() {
  sed 's/#.*//' "$1" | tr -d ' \t\r\n' | tr "'" '"' | grep -oE 'bazel_dep\([^)]*\)|include\(' | sed -E 's/.*[(,]name="([^"]*)".*/\1/; s/\($//' |
    grep -vxF "$(printf '%s\n' rules_wasm_c "${true_modules[@]}")" || true
}

# Sets $user_startup to the options before Bazel's command, and $registry_flags to those after it that say where modules come from.
sort_arguments() {
  user_startup=() registry_flags=()
  while [[ ${1:-} == -* ]]; do
    user_startup+=("$1")
    shift
  done
  while (($#)) && [[ $1 != -- ]]; do
    case $1 in
      --registry=* | --override_module=*) registry_flags+=("$1") ;;
      --registry | --override_module) registry_flags+=("$1=${2:-}") ;;
    esac
    shift
  done
}

# mapping RC REPOSITORY: prints the modules that one can see. It resolves all modules, and runs no extension.
mapping() {
  "${bazel[@]}" "--bazelrc=$1" "${user_startup[@]}" mod dump_repo_mapping --lockfile_mode=off "${registry_flags[@]}" "$2" 2>/dev/null </dev/null |
    grep -oE '"[a-z][a-z0-9._-]*\+"' | tr -d '"+'
}

# choose_anew MODULE...: takes those that the root names. An empty stand-in stays only if none but our own modules want it.
# If Bazel cannot resolve the modules, it fails, and leaves a choice for this run alone, in which Bazel will say why.
choose_anew() {
  local chosen=$modules_rc queue=("") wanted=" $* " visited="" module seen local_modules needs_registry=
  modules_rc=$chosen.$$
  mkdir -p "${chosen%/*}"
  local_modules=$(tr -d ' \t\r\n' <"$root/MODULE.bazel" | grep -oE "module_name=.[^\"']*" | cut -c14-) || true
  while ((${#queue[@]})); do
    write_overrides "$provided" "$wanted" >"$modules_rc"
    seen=$(mapping "$modules_rc" "${queue[0]}") || { mv "$modules_rc" "$chosen.unresolved" && modules_rc=$chosen.unresolved && return 1; }
    queue=("${queue[@]:1}")
    for module in $seen; do
      [[ " rules_wasm_c ${true_modules[*]} $visited " != *" $module "* ]] || continue
      visited+=" $module" wanted+="$module " queue+=("$module+")
      grep -qxF "$module" <<<"$local_modules" || needs_registry=1
    done
  done
  # A registry's modules may need newer ones than Debian has. If it has all that Bazel needs, it serves them all.
  if [[ -n $needs_registry ]] && mapping "$provided/none.bazelrc" "" >/dev/null; then
    : >"$modules_rc"
  fi
  mv "$modules_rc" "$chosen"
  modules_rc=$chosen
}
