package convert

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/pflag"

	"rules_wasm_c/host/imageroute"
	"rules_wasm_c/host/qip"
)

// defineSettings adds the options that stand for a setting of the conversion. Each passes it to -u, so the last one given counts.
func defineSettings(flags *pflag.FlagSet) {
	set := func(key, value string) error { return flags.Set("uniform", key+"="+value) }
	number := func(name, key, usage string) {
		flags.Func(name, usage, func(value string) error { return set(key, value) })
	}
	toggle := func(name, usage string) {
		flags.BoolFunc(name, usage, func(value string) error {
			on, err := strconv.ParseBool(value)
			return errors.Join(err, set(name, map[bool]string{false: "0", true: "1"}[on]))
		})
	}
	number("width", "width", "resize to `N` pixels wide, and keep the shape")
	number("height", "height", "resize to `N` pixels high, and keep the shape")
	flags.Func("fit", "`HOW` to meet that size: inside it, never enlarging (the default), or cover it and crop", func(fit string) error {
		if cover, ok := map[string]string{"inside": "0", "cover": "1"}[fit]; ok {
			return set("cover", cover)
		}
		return errors.New("choose inside or cover")
	})
	toggle(imageroute.SRGB, "convert the colours to sRGB, in place of keeping their colour space")
	number("frame", "frame", "take picture `N` of an animation, counting from 0")
	toggle("lenient", "take what a browser shows of a cut or slightly damaged file")
	toggle(imageroute.Lossless, "write a file that keeps every pixel")
	toggle(imageroute.Round, "let --lossless round samples to 8 bits")
	number("max-pixels", imageroute.MaxPixels, "refuse a picture of more than `N` pixels")
}

// withAdvice names the option that would take a refused file.
func withAdvice(err error, settings qip.Uniforms, frames func() int) error {
	var rejection *qip.Rejection
	switch {
	case !errors.As(err, &rejection):
	case rejection.Name == "animation" || rejection.Name == "no_such_frame":
		return fmt.Errorf("%w. Give --frame a number from 0 to %d", err, frames()-1)
	case rejection.Name == "too_deep":
		return fmt.Errorf("%w. Pass --round to allow that", err)
	case rejection.Name == "malformed" && rejection.Offset > 0 && settings["lenient"] != "1":
		return fmt.Errorf("%w. Pass --lenient to take what can be shown of it", err)
	}
	return err
}
