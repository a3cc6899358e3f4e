# shellcheck shell=bash disable=SC2154 # $launcher comes from the caller.
# Node for the JavaScript tests: the machine's, if it is new enough.

oldest_node=20

# Sets $provided to the folder of the program itself, since a version manager's stand-in would not run in a test.
provide_node() {
  if ! node -e "process.exit(parseInt(process.versions.node) >= $oldest_node ? 0 : 1)" 2>/dev/null; then
    use_micromamba
    provide node "$launcher/conda.sh" install_node
    PATH=$provided/bin:$PATH
  fi
  provided=$(node -p 'path.dirname(process.execPath)')
}
