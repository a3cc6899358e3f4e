"""A `qip_component` whose capacities and memory follow from a number of pixels."""

load("//wasm_rules:defs.bzl", "qip_component", "qip_uniform")
load("//wasm_rules:support.bzl", "GIB", "KIB", "MIB", "round_up")
load("//wasm_rules:warnings.bzl", "STRICT_COPTS")
load(":rejections.bzl", "DECODER_REJECTIONS", "REJECTIONS")

DEFAULT_MAX_PIXELS = 25000000

# The stack and static data of any of our components.
_STATIC = MIB

def linear(per_pixel, fixed = 0):
    """Returns a function from `max_pixels` to a number of bytes."""
    return lambda pixels: int(per_pixel * pixels) + fixed

BMP_TYPE = "image/bmp"

# Any BMP of 32 bits or fewer, with room for its header and a profile.
BMP_SIZE = linear(4, 64 * KIB)

# What a decoder passes to image_component. The input can hold noise with alpha, stored with
# no compression, and the output a large profile.
DECODER = {
    "input": linear(4.25, MIB),
    "more_rejections": DECODER_REJECTIONS,
    "output": linear(4, MIB),
    "output_type": BMP_TYPE,
    "uniforms": {key: qip_uniform.flag(default = False) for key in ("cover", "exact", "lenient", "rgba", "still")} | {
        "frame": qip_uniform.range(default = 0xffffffff, min = 0, max = 0xffffffff),
        "height": qip_uniform.range(default = 0, min = 0, max = 0x7fffffff),
        "width": qip_uniform.range(default = 0, min = 0, max = 0x7fffffff),
    },
}

# What an encoder passes to image_component.
ENCODER = {
    "input": BMP_SIZE,
    "input_type": BMP_TYPE,
    "output": linear(4, 256 * KIB),
}

# The uniform of an encoder that drops alpha.
BACKGROUND = {"background_color_rgb": qip_uniform.bits(default = 0xffffff, count = 24)}

def _layout(pixels, mode_count, input, output, scratch, heap):
    # A rejection's offset and mode share 32 bits.
    layout = {"input_capacity": min(input(pixels), 4 * GIB // mode_count - 1), "output_capacity": output(pixels)}
    layout["scratch"] = max(layout["output_capacity"], scratch(pixels))
    layout["memory"] = round_up(_STATIC + layout["input_capacity"] + layout["scratch"] + heap(pixels), MIB)
    return layout

def _fits(layout):
    return layout["memory"] < 4 * GIB and _STATIC + layout["input_capacity"] + layout["scratch"] < 2 * GIB

def _most_pixels(sizes):
    pixels = 0
    for bit in range(31, -1, -1):
        if _fits(_layout(pixels + (1 << bit), *sizes)):
            pixels += 1 << bit
    return pixels

def image_component(
        *,
        name,
        input,
        output,
        heap,
        untuned_heap = None,
        scratch = linear(0),
        max_side = None,
        max_pixels = DEFAULT_MAX_PIXELS,
        uniforms = {},
        more_rejections = {},
        deps = [],
        libs = [],
        defines = [],
        **kwargs):
    """Declares an image component.

    Args:
      name: the target's name.
      input: the input capacity, as a function of `max_pixels`.
      output: the output capacity, as a function of `max_pixels`.
      heap: the heap, as a function of `max_pixels`.
      untuned_heap: the heap of the untouched library, if that needs more than our kernels.
      scratch: what the adapter writes at the output address before the output, as a function of `max_pixels`.
      max_side: the format's limit on width and height, if it has one.
      max_pixels: the limit on width times height.
      uniforms: uniforms beyond `max_pixels`, with which a caller lowers that limit for one render.
      more_rejections: modes after those of `REJECTIONS`.
      deps: libraries beyond the SDK.
      libs: system libraries beyond `libs:c` and `libs:arena`.
      defines: macros beyond the limits.
      **kwargs: other attributes of `qip_component`.
    """
    if type(max_pixels) != "int" or max_pixels < 1:
        fail("{}: `max_pixels` is {}. Give a whole number above 0.".format(name, repr(max_pixels)))
    max_side = max_side or max_pixels
    limits = {"max_pixels": max_pixels, "max_side": max_side}
    rejections = {mode: meaning.format(**limits) if type(meaning) == "string" else meaning for mode, meaning in REJECTIONS.items()} | more_rejections

    # Without SIMD there are no kernels either. The budgets are for the build that has them.
    untuned_heap = untuned_heap or heap
    if kwargs.get("reference") or not kwargs.get("simd", True):
        heap, kwargs["max_size"] = untuned_heap, None

    sizes = (len(rejections), input, output, scratch, heap)
    layout = _layout(max_pixels, *sizes)
    if not _fits(layout):
        fail("{}: `max_pixels` is {}, but what fits a 32-bit module is at most {}.".format(name, max_pixels, _most_pixels(sizes)))

    # What a component may grow to costs nothing, so it also has room for a whole picture that must be turned or resized.
    spare = round_up(4 * max_pixels, MIB) if kwargs.get("growing") else 0
    untuned_memory = _layout(max_pixels, len(rejections), input, output, scratch, untuned_heap)["memory"]
    untuned_size = "{}B".format(min(untuned_memory + spare, 4 * GIB - MIB))
    layout["memory"] = select({
        Label("//wasm_rules/config:all_reference"): untuned_size,
        Label("//wasm_rules/config:simd_removed"): untuned_size,
        "//conditions:default": "{}B".format(min(layout["memory"] + spare, 4 * GIB - MIB)),
    })

    qip_component(
        name = name,
        rejections = rejections,
        # Its range is that of any budget, so that one limit serves a chain of components.
        uniforms = uniforms | {"max_pixels": qip_uniform.range(default = max_pixels, min = 1, max = 0xffffffff)},
        deps = deps + [Label("//components/sdk")],
        libs = libs + [Label("//wasm_rules/libs:c"), Label("//wasm_rules/libs:arena")],
        copts = STRICT_COPTS,
        defines = defines + ["IMAGE_MAX_PIXELS={}u".format(max_pixels), "IMAGE_MAX_SIDE={}u".format(max_side)],
        **(layout | kwargs)
    )
