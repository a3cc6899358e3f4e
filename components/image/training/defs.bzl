"""What the codecs' profiles are made from. main.go reads each name as PICTURE.SETTING.FORMAT."""

load("//wasm_rules:defs.bzl", "wasm_case")

PICTURES = ["cutout", "haze", "scene", "screenshot", "stencil"]

BMP_FILES = [picture + ".bmp" for picture in PICTURES]

WEBP_FILES = ["{}.{}.webp".format(picture, setting) for picture in PICTURES for setting in ("q50", "q95", "simple", "z1", "z6")]

TURNED_WEBP_FILES = ["cutout.exif3.webp", "scene.exif6.webp"]

ANIMATED_WEBP_FILES = ["cutout.frames.webp", "scene.frames.webp"]

def training(files, settings):
    """Returns a case for each of the files with each dict of uniforms."""
    return [wasm_case(name = "{} {}".format(file, uniforms), input = Label(":" + file), uniforms = uniforms) for file in files for uniforms in settings]
