# What the Bazel Central Registry runs before it takes a release.
# Its other machines have no micromamba, which the rules can download only for Linux x86-64.
bcr_test_module:
  module_path: examples
  matrix:
    platform: [ubuntu2404]
    bazel: [8.x, 9.x]
  tasks:
    examples:
      name: Build and test the small examples
      platform: ${{ platform }}
      bazel: ${{ bazel }}
      test_targets:
        - //add/...
        - //checksum/...
        - //gray/...
        - //wc/...
        - //words/...
