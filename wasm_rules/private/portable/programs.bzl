"""The programs of the portable toolchain: links to one driver, and LLVM's machine code beside them."""

load("@wasm_c_user_cache//:variables.bzl", "CACHE_VARIABLES")
load("//wasm_rules/private:go_sdk.bzl", "to_our_go")

_PROGRAMS = ["clang", "llvm-ar", "llvm-nm", "wasm-ld"]

def _programs_impl(ctx):
    links = {name: ctx.actions.declare_file(name) for name in _PROGRAMS + ["precompile"]}
    for link in links.values():
        ctx.actions.symlink(output = link, target_file = ctx.executable.driver, is_executable = True)
    machine_code = ctx.actions.declare_directory("machine_code")
    ctx.actions.run(
        executable = links.pop("precompile"),
        arguments = [ctx.file.module.path],
        inputs = [ctx.file.module],
        outputs = [machine_code],
        env = CACHE_VARIABLES,
        # The code suits this processor only. The user's cache folder keeps it, and none of Bazel's may.
        execution_requirements = {"local": "", "no-cache": "", "no-remote": ""},
        mnemonic = "WasmMachineCode",
        progress_message = "Compiling LLVM for this machine, once",
    )
    return [OutputGroupInfo(machine_code = [machine_code], **{name: [link] for name, link in links.items()})]

_programs = rule(
    implementation = _programs_impl,
    attrs = {
        "driver": attr.label(executable = True, cfg = "target"),
        "module": attr.label(allow_single_file = True),
    },
    cfg = to_our_go,
)

def _part_impl(ctx):
    return [DefaultInfo(files = ctx.attr.programs[OutputGroupInfo][ctx.attr.group])]

# The exec configuration is the same for all modules, so the driver and the machine code are made once.
_part = rule(implementation = _part_impl, attrs = {"group": attr.string(), "programs": attr.label(cfg = "exec")})

def portable_programs(name, driver, module):
    """Declares `NAME.PROGRAM` for each program, and `NAME.machine_code`, which they all need.

    Args:
      name: the target's name.
      driver: //tools/actions/portable.
      module: LLVM as a WASI module.
    """
    _programs(name = name, driver = driver, module = module, tags = ["manual"])
    for group in _PROGRAMS + ["machine_code"]:
        _part(name = name + "." + group, group = group, programs = name, tags = ["manual"])
