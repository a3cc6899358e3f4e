package pixels

import (
	"fmt"

	"rules_wasm_c/host/imageroute"
	"rules_wasm_c/host/qip"
)

// Fit says how a picture goes into a width and a height.
type Fit uint32

const (
	// Inside keeps the whole picture, and never enlarges it. It is the default.
	Inside Fit = iota
	// Cover gives exactly that size, and crops the picture evenly on two sides.
	Cover
)

const keepProfile = "keep_profile"

func number(key string, value uint32) qip.Setting {
	return qip.Setting{Key: key, Value: fmt.Sprint(value)}
}

// Switch is a setting that is a flag.
func Switch(key string, on bool) qip.Setting {
	return qip.Setting{Key: key, Value: map[bool]string{false: "0", true: "1"}[on]}
}

// WithMaxPixels refuses a picture of more pixels as too_many_pixels, from its header. It can only lower the package's own limit.
func WithMaxPixels(count uint32) qip.Setting { return number(imageroute.MaxPixels, count) }

// WithWidth resizes the upright picture, and keeps its shape. 0 leaves the width free.
func WithWidth(pixels uint32) qip.Setting { return number("width", pixels) }

// WithHeight is WithWidth for the height.
func WithHeight(pixels uint32) qip.Setting { return number("height", pixels) }

// WithFit says how the picture goes into the width and the height.
func WithFit(fit Fit) qip.Setting { return number("cover", uint32(fit)) }

// WithFrame picks a picture of an animation, counting from 0.
func WithFrame(index uint32) qip.Setting { return number("frame", index) }

// WithLenient takes what a browser shows of a cut or slightly damaged file.
func WithLenient(on bool) qip.Setting { return Switch("lenient", on) }

// WithKeepProfile leaves the pixels in their own RGB colour space. If that is not sRGB, the picture is an *icc.Image.
func WithKeepProfile(on bool) qip.Setting { return Switch(keepProfile, on) }

// Settings gathers options. The last of a key counts.
func Settings[Option ~qip.Setting](options []Option) qip.Uniforms {
	settings := qip.Uniforms{}
	for _, option := range options {
		setting := qip.Setting(option)
		settings[setting.Key] = setting.Value
	}
	return settings
}
