"""Declares the uniforms of a `qip_component`."""

C_TYPES = {"f32": "float", "f64": "double", "i32": "uint32_t", "i64": "int64_t"}

_LIMITS = {"i32": (0, 0xffffffff), "i64": (-0x7fffffffffffffff, 0x7fffffffffffffff)}

def _range(*, default, min, max, type = "i32"):
    """A setting that is a number. A value outside the range becomes the nearer limit.

    Args:
      default: its value at the start of each render.
      min: the lowest value. A NaN also becomes this value.
      max: the highest value.
      type: `i32`, which is unsigned, `i64`, `f32` or `f64`.

    Returns:
      A value for `uniforms`.
    """
    if type not in C_TYPES:
        fail("A uniform's `type` is \"{}\". Choose from {}.".format(type, C_TYPES.keys()))
    lowest, highest = _LIMITS.get(type, (min, max))
    if not (lowest <= min and min <= default and default <= max and max <= highest):
        fail("A uniform needs {} <= min <= default <= max <= {}, but has min {}, default {} and max {}.".format(lowest, highest, min, default, max))
    return struct(kind = "range", min = min, max = max, type = type, default = default, stored = "value > {0} ? (value < {1} ? value : {1}) : {0}".format(min, max))

def _flag(*, default):
    """A setting that is on or off. Any value but 0 becomes 1.

    Args:
      default: its value at the start of each render.

    Returns:
      A value for `uniforms`.
    """
    return struct(kind = "flag", min = 0, max = 1, type = "i32", default = 1 if default else 0, stored = "value != 0")

def _bits(*, default, count):
    """A setting that keeps only the low bits of its value, such as a 24-bit colour.

    Args:
      default: its value at the start of each render.
      count: how many bits it keeps, from 1 to 32.

    Returns:
      A value for `uniforms`.
    """
    if count < 1 or count > 32 or default >> count:
        fail("A uniform's default {} does not fit `count` = {} bits of an i32.".format(default, count))
    return struct(kind = "bits", min = 0, max = (1 << count) - 1, type = "i32", default = default, stored = "value & {}u".format((1 << count) - 1))

qip_uniform = struct(range = _range, flag = _flag, bits = _bits)
