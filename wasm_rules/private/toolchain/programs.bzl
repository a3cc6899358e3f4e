"""The repositories of LLVM and Binaryen. Each holds only what actions need, since all of it is their input."""

load("//wasm_rules/private/fetch:conda.bzl", "solve_conda_packages")
load("//wasm_rules/private/fetch:download.bzl", "run")
load("//wasm_rules/private/fetch:origin.bzl", "ORIGIN_ATTRS", "keep", "obtain")

# The first with --no-growable-memory.
_OLDEST_LLVM = 19

PROGRAMS_BUILD = """\
package(default_visibility = ["//visibility:public"])

exports_files(glob(["bin/*"]))

filegroup(name = "libraries", srcs = glob(["lib/*"], allow_empty = True))
"""

# The rest are for other processors.
BUILTIN_HEADERS = """
filegroup(
    name = "builtin_headers",
    srcs = glob(["include/__float_*.h", "include/__std*.h", "include/std*.h"], allow_empty = True) +
           ["include/{}.h".format(name) for name in ["float", "inttypes", "iso646", "limits", "tgmath", "unwind", "wasm_simd128"]],
)
"""

def _ask_for_pins(ctx, tag, specs):
    pins = solve_conda_packages(ctx, specs)
    fail("To pin that version, write this in MODULE.bazel in place of `version`:\n\nwasm_c.{}(packages = {{\n{}}})\n".format(
        tag,
        "".join(["    \"{}\": \"{}\",\n".format(spec, pins[spec]) for spec in sorted(pins)]),
    ))

def _find(tag, root, name):
    """Finds bin/NAME, or else a version of it such as bin/NAME-22."""
    folder = root.get_child("bin")
    found = [entry for entry in (folder.readdir(watch = "no") if folder.is_dir else []) if entry.exists]
    found = [entry for entry in found if entry.basename == name or entry.basename.removeprefix(name + "-").isdigit()]
    if not found:
        fail("wasm_c.{} has no bin/{}. Correct its `path`, `strip_prefix` or `packages`.".format(tag, name))
    return sorted(found, key = str)[0]

def _programs(ctx, tag, root, names):
    """Returns the programs, and the libraries of their own that they load, as `keep` takes them."""
    programs = {"bin/" + name: _find(tag, root, name) for name in names}
    libraries, folder = {}, root.get_child("lib")
    if ctx.os.name.startswith("mac"):
        return programs | {"lib/" + file.basename: file for file in (folder.readdir(watch = "no") if folder.is_dir else []) if file.basename.endswith(".dylib")}
    for program in programs.values():
        # It prints "NAME => PATH (ADDRESS)", and nothing of the kind for a static program.
        for line in ctx.execute(["ldd", program.realpath], environment = {"LD_LIBRARY_PATH": ""}).stdout.splitlines():
            name, _, where = line.strip().partition(" => ")
            if where == "not found":
                fail("bin/{} of wasm_c.{} needs {}. Add that library's package, or install it.".format(program.basename, tag, name))
            if where and ctx.path(where.rpartition(" (")[0]).dirname.realpath == root.get_child("lib"):
                libraries["lib/" + name] = root.get_child("lib", name)
    return programs | libraries

def _llvm_impl(ctx):
    if ctx.attr.version:
        major = ctx.attr.version.partition(".")[0]
        _ask_for_pins(ctx, "llvm", [name + "=" + ctx.attr.version for name in ("clang-" + major, "lld", "llvm-tools-" + major)])
    entries = _programs(ctx, "llvm", obtain(ctx), ["clang", "llvm-ar", "llvm-nm", "llvm-profdata", "wasm-ld"])
    version = run(ctx, [entries["bin/clang"], "-dumpversion"]).strip()
    if int(version.partition(".")[0]) < _OLDEST_LLVM:
        fail("wasm_c.llvm has clang {}. Use LLVM {} or later.".format(version, _OLDEST_LLVM))
    entries["include"] = ctx.path(run(ctx, [entries["bin/clang"], "-print-resource-dir"]).strip()).get_child("include")
    ctx.file("BUILD.bazel", PROGRAMS_BUILD + BUILTIN_HEADERS)
    return keep(ctx, entries)

def _binaryen_impl(ctx):
    if ctx.attr.version:
        _ask_for_pins(ctx, "binaryen", ["binaryen=" + ctx.attr.version])
    ctx.file("BUILD.bazel", PROGRAMS_BUILD)
    return keep(ctx, _programs(ctx, "binaryen", obtain(ctx), ["wasm-opt"]))

llvm_repository = repository_rule(implementation = _llvm_impl, attrs = ORIGIN_ATTRS)
binaryen_repository = repository_rule(implementation = _binaryen_impl, attrs = ORIGIN_ATTRS)
