"""Moves dependencies to the wasm32 configuration.

A module's choices travel in `--features`. Bazel does not pass that flag on to
tools, so the Go helper is built once for all modules.
"""

load("//wasm_rules/private/toolchain:priority.bzl", "EXTRA_TOOLCHAINS", "with_our_toolchains")
load(":wasm_features.bzl", "FEATURE_ATTRS", "NO_SIMD", "SCALAR_FEATURES", "cc_feature", "known_features_of")

_CXX = Label("//wasm_rules/libs:cxx")
_DEV = str(Label("//wasm_rules/config:dev"))
_REFERENCE = str(Label("//wasm_rules/config:reference"))
_FEATURES = "//command_line_option:features"
_MODE = "//command_line_option:compilation_mode"
_PROFILE = "//command_line_option:fdo_profile"

COUNTING = "wasm_counting"

# Flags meant for the host, such as sanitizers and coverage, must not change a module.
_FIXED = {
    "//command_line_option:collect_code_coverage": False,
    "//command_line_option:conlyopt": [],
    "//command_line_option:copt": [],
    "//command_line_option:cxxopt": [],
    "//command_line_option:force_pic": False,
    "//command_line_option:linkopt": [],
    "//command_line_option:per_file_copt": [],
    "//command_line_option:platforms": [str(Label("//wasm_rules/platforms:wasm32"))],
}

OPT_ATTR = {
    "opt": attr.string(default = "speed", values = ["speed", "size"]),
}

CODE_ATTRS = FEATURE_ATTRS | OPT_ATTR | {
    "exceptions": attr.bool(),
    "lto": attr.bool(default = True),
    "reference": attr.bool(),
}

def _to_wasm_impl(settings, attr):
    debug = settings[_DEV] or str(settings[_MODE]) == "dbg"
    reference = attr.reference or settings[_REFERENCE]
    counting = COUNTING in settings[_FEATURES]
    features = known_features_of(attr, settings[_FEATURES])
    wanted = {
        "wasm_cxx": _CXX in getattr(attr, "libs", []),
        "wasm_exceptions": attr.exceptions,
        "wasm_no_lto": not attr.lto,
        "wasm_reference": reference,
        "wasm_size_module": attr.opt == "size",
        "wasm_tuned_simd": "simd128" in features and not reference,
        COUNTING: counting,
    }
    return _FIXED | {
        EXTRA_TOOLCHAINS: with_our_toolchains(settings[EXTRA_TOOLCHAINS]),
        _FEATURES: [cc_feature(name) for name in features] + [name for name in wanted if wanted[name]],
        _MODE: "dbg" if debug else "opt",
        _PROFILE: None if debug or reference or counting else getattr(attr, "profile", None),
        _REFERENCE: False,
    }

# For rules that have CODE_ATTRS.
to_wasm = transition(
    implementation = _to_wasm_impl,
    inputs = [EXTRA_TOOLCHAINS, _DEV, _FEATURES, _MODE, _REFERENCE],
    outputs = [EXTRA_TOOLCHAINS, _FEATURES, _MODE, _PROFILE, _REFERENCE] + _FIXED.keys(),
)

def _to_counting_impl(_settings, _attr):
    return {_FEATURES: [COUNTING]}

# Makes a module count how often each of its branches is taken.
to_counting = transition(implementation = _to_counting_impl, inputs = [], outputs = [_FEATURES])

def _without_simd_impl(_settings, _attr):
    return {_FEATURES: [NO_SIMD]}

# Builds a module as if it had `simd = False`.
without_simd = transition(implementation = _without_simd_impl, inputs = [], outputs = [_FEATURES])

def _to_system_library_impl(settings, _attr):
    kept = [cc_feature(name) for name in SCALAR_FEATURES] + ["wasm_exceptions"]
    return {_DEV: False, _FEATURES: [name for name in settings[_FEATURES] if name in kept], _MODE: "opt", _PROFILE: None}

# One optimized build of the system libraries serves every module with the same `wasm_features` and `exceptions`.
to_system_library = transition(
    implementation = _to_system_library_impl,
    inputs = [_FEATURES],
    outputs = [_DEV, _FEATURES, _MODE, _PROFILE],
)
