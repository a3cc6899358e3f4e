package convert

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rules_wasm_c/host/imageroute"
	"rules_wasm_c/internal/imageformat"
)

// details is the help, from what the formats and their codecs declare.
func details(c *imageroute.Converter) string {
	if len(c.Formats) == 0 {
		return ""
	}
	text := fmt.Sprintf(`It reads %s, by their content.
It writes %s, by the output's name.
- is standard input or output. In an output folder, a file that is there is kept
and its input skipped, unless you --overwrite.

Uniforms, with their defaults:`, c.Formats.Titles("and"), c.Formats.Outputs().Titles("and"))
	row := func(title string, settings []string, note string) {
		// Three fit a line of 80 columns.
		for line := range slices.Chunk(settings, 3) {
			text += fmt.Sprintf("\n  %-16s %s%s", title, strings.Join(line, " "), note)
			title = ""
		}
	}
	// What every decoder has is set by the options.
	common := c.Formats[0].Decoder
	for _, format := range c.Formats.Outputs() {
		for _, encoder := range format.Encoders {
			if encoder.Kind == imageformat.Opaque {
				row(encoder.Title, defaults(c, encoder.Name, format.Encoders[0].Name), " (setting it drops alpha)")
			} else {
				row(encoder.Title, defaults(c, encoder.Name, common), "")
			}
		}
	}
	for _, format := range c.Formats {
		row(format.Title+" input", defaults(c, format.Decoder, common), "")
	}
	return text
}

// defaults gives each uniform of a component as KEY=VALUE, apart from those that another has too.
func defaults(c *imageroute.Converter, component, other string) (settings []string) {
	shared := c.UniformsOf(other)
	for _, uniform := range c.Declarations[component].Component.Uniforms {
		value := uniform.Default
		if bits, err := strconv.ParseUint(value, 10, 32); err == nil && uniform.Kind == "bits" {
			value = fmt.Sprintf("0x%X", bits)
		}
		if _, isShared := shared[uniform.Key]; !isShared {
			settings = append(settings, uniform.Key+"="+value)
		}
	}
	return settings
}
