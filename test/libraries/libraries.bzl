"""What the tests and the benchmark of the typed libraries both build."""

LIBRARIES = [
    "expat",
    "lua",
    "lz4",
    "pcre2",
    "sqlite",
    "zstd",
]

ENGINES = [
    "go",
    "wazero",
]
