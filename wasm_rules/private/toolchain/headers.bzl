"""Headers that every compile finds, with no dependency on them."""

load("@bazel_skylib//lib:paths.bzl", "paths")

HeadersInfo = provider(doc = "How the compiler finds a target's files.", fields = {"flags": "list of compiler flags"})

def _toolchain_headers_impl(ctx):
    # -idirafter comes after the user's own include folders.
    flags = ["-idirafter" + paths.join(ctx.label.workspace_root, ctx.label.package, folder) for folder in ctx.attr.folders]
    return [DefaultInfo(files = depset(ctx.files.srcs)), HeadersInfo(flags = ctx.attr.flags + flags)]

toolchain_headers = rule(
    implementation = _toolchain_headers_impl,
    attrs = {"flags": attr.string_list(), "folders": attr.string_list(), "srcs": attr.label_list(allow_files = True)},
)

_CXX_HEADERS = """algorithm any array atomic bit bitset cassert cctype cerrno cfloat charconv chrono cinttypes climits cmath compare
complex concepts condition_variable cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque exception expected filesystem format
forward_list fstream functional future initializer_list iomanip ios iosfwd iostream istream iterator limits list map memory mutex new
numbers numeric optional ostream queue random ranges regex set shared_mutex span sstream stack stdexcept string string_view thread tuple
type_traits typeinfo unordered_map unordered_set utility variant vector"""

def _absent_cxx_headers_impl(ctx):
    header = ctx.actions.declare_file(ctx.label.name + ".h")
    ctx.actions.write(header, "#error \"This is the C++ library. Add @rules_wasm_c//wasm_rules/libs:cxx to the module's `libs`.\"\n")

    # One overlay gives that file every name, so that C does not pay for many inputs.
    overlay = ctx.actions.declare_file(ctx.label.name + ".json")
    files = [{"name": name, "type": "file", "external-contents": header.path} for name in _CXX_HEADERS.replace("\n", " ").split(" ")]
    ctx.actions.write(overlay, json.encode({"version": 0, "roots": [{"name": ctx.label.name, "type": "directory", "contents": files}]}))
    return [DefaultInfo(files = depset([header, overlay])), HeadersInfo(flags = ["-ivfsoverlay", overlay.path, "-idirafter" + ctx.label.name])]

absent_cxx_headers = rule(implementation = _absent_cxx_headers_impl, doc = "Makes each standard C++ header an error that names the fix.")
