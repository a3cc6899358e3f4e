"""Which components a conversion runs. Go and JavaScript only follow this.

A route is a list of stages, and each stage a list of steps. A host runs the first step of each stage whose
conditions all hold, or none. How far to reduce a picture while it decodes is each decoder's own choice.
"""

load(":catalog.bzl", "FORMATS", "SRGB")

def _step(component, *, signatures = [], to = "", given = "", optional = False):
    """Describes a step.

    Args:
      component: what it runs.
      signatures: it needs the bytes so far to start with one of these, if there are any.
      to: it needs this output format, if it names one.
      given: it needs this option to be set, if it names one.
      optional: whether a later step gives the same bytes, for a host that cannot get this component.

    Returns:
      A struct of these, with the component's name.
    """
    return struct(component = component.name, signatures = signatures, to = to, given = given, optional = optional)

def _bmp_with(at, hex):
    return ["424d" + ".." * (at - 2) + hex]

# As components/sdk/bmp_writer.h has them.
_HAS_OTHER_PROFILE = _bmp_with(6, "01")
_IS_PLAIN_AND_OPAQUE = _bmp_with(14, "28")
_HAS_PROFILE = _bmp_with(14, "7c" + ".." * 55 + "4445424d")

def _encoding(format):
    first, steps = format.encoders[0], []
    for encoder in format.encoders[1:]:
        steps.append(_step(encoder, to = format.name, given = encoder.asked_by))
    for encoder in format.encoders[1:]:
        if encoder.kind == "opaque":
            steps.append(_step(encoder, to = format.name, signatures = _IS_PLAIN_AND_OPAQUE, optional = True))
    return steps + [_step(first, to = format.name)]

COLOUR_STAGE = [
    _step(SRGB, signatures = _HAS_OTHER_PROFILE),
    _step(SRGB, signatures = _HAS_PROFILE, given = "srgb"),
]

STAGES = [
    [_step(format.decoder, signatures = format.signatures) for format in FORMATS],
    COLOUR_STAGE,
    [step for format in FORMATS if format.encoders for step in _encoding(format)],
]
