"""The route of a conversion, for Go."""

load("//components/image:catalog.bzl", "CODECS", "FORMATS", "HEADERS")
load("//components/image:route.bzl", "STAGES")
load("//components/sdk:image_format.bzl", "formats_json")
load("//wasm_rules:support.bzl", "WasmModuleInfo")

# Every component that the route or a format names, as the packages have it.
MODULES = {codec.name: "//codecs/modules:" + codec.name for codec in CODECS} | {header.name: header.label for header in HEADERS}

def _route_file_impl(ctx):
    declarations = {target.label.name: target[WasmModuleInfo].declaration for target in ctx.attr._modules}
    ctx.actions.write(ctx.outputs.out, json.encode({"formats": json.decode(formats_json(FORMATS)), "stages": STAGES, "declarations": declarations}))

route_file = rule(
    implementation = _route_file_impl,
    doc = "Writes what `Parse` of host/imageroute reads.",
    attrs = {
        "out": attr.output(mandatory = True),
        "_modules": attr.label_list(default = MODULES.values()),
    },
)
