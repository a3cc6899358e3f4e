"""What rules that call the target's C compiler share."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")

def configure(ctx, features = []):
    """Returns the arguments that `cc_common` takes to describe the toolchain.

    Args:
      ctx: the context of a rule that uses the C toolchain.
      features: features to turn on, beyond the target's.

    Returns:
      A dict with `cc_toolchain` and `feature_configuration`.
    """
    toolchain = find_cc_toolchain(ctx)
    return {
        "cc_toolchain": toolchain,
        "feature_configuration": cc_common.configure_features(
            ctx = ctx,
            cc_toolchain = toolchain,
            requested_features = ctx.features + features,
            unsupported_features = ctx.disabled_features,
        ),
    }

def compiler_command(ctx, context, flags, action_name = ACTION_NAMES.c_compile):
    """Describes a call of the C compiler that lacks only its input and output.

    Args:
      ctx: the context of a rule that uses the C toolchain.
      context: a `CompilationContext`.
      flags: more compiler flags.
      action_name: chooses C or C++.

    Returns:
      A struct with `arguments`, `environment`, `inputs` and `requirements`.
    """
    configuration = configure(ctx)
    action = {"feature_configuration": configuration["feature_configuration"], "action_name": action_name}
    language_flags = ctx.fragments.cpp.conlyopts if action_name == ACTION_NAMES.c_compile else ctx.fragments.cpp.cxxopts
    variables = cc_common.create_compile_variables(
        user_compile_flags = ctx.fragments.cpp.copts + language_flags + flags,
        include_directories = context.includes,
        quote_include_directories = context.quote_includes,
        system_include_directories = context.system_includes,
        preprocessor_defines = context.defines,
        **configuration
    )
    return struct(
        arguments = [cc_common.get_tool_for_action(**action)] +
                    cc_common.get_memory_inefficient_command_line(variables = variables, **action),
        environment = cc_common.get_environment_variables(variables = variables, **action),
        inputs = [configuration["cc_toolchain"].all_files, context.headers],
        requirements = {name: "" for name in cc_common.get_execution_requirements(**action)},
    )
