"""The inputs from which the codecs' profiles are made. main.go reads each name as PICTURE.SETTING.FORMAT."""

PICTURES = ["cutout", "haze", "scene", "screenshot", "stencil"]

BMP_FILES = [picture + ".bmp" for picture in PICTURES]

WEBP_FILES = ["{}.{}.webp".format(picture, setting) for picture in PICTURES for setting in ("q50", "q95", "simple", "z1", "z6")]
