package convert

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rules_wasm_c/internal/imageformat"
)

// details is the help, from what the formats and their codecs declare.
func (b *builtins) details() string {
	text := fmt.Sprintf(`It reads %s, by their content.
It writes %s, by the output's name.
- is standard input or output. In an output folder, a file that is there is kept
and its input skipped, unless you --overwrite.

Uniforms, with their defaults:`, titles(b.formats, "and"), titles(b.formats.Outputs(), "and"))
	row := func(title string, settings []string, note string) {
		// Three fit a line of 80 columns.
		for line := range slices.Chunk(settings, 3) {
			text += fmt.Sprintf("\n  %-16s %s%s", title, strings.Join(line, " "), note)
			title = ""
		}
	}
	for _, format := range b.formats.Outputs() {
		for _, encoder := range format.Encoders {
			if encoder.Kind == imageformat.Opaque {
				row(encoder.Title, b.codecs[encoder.Name].defaults(b.codecs[format.Encoders[0].Name].uniformKeys()...), " (setting it drops alpha)")
			} else {
				row(encoder.Title, b.codecs[encoder.Name].defaults(maxPixels), "")
			}
		}
	}
	for _, format := range b.formats {
		if !format.IsBMP() {
			// rgba changes how a BMP stores the picture, and not the picture.
			row(format.Title+" input", b.codecs[format.Decoder].defaults(maxPixels, "rgba"), "")
		}
	}
	return text
}

// defaults gives each uniform as KEY=VALUE, apart from some.
func (c *codec) defaults(except ...string) (settings []string) {
	for _, uniform := range c.declared.Component.Uniforms {
		value := uniform.Default
		if bits, err := strconv.ParseUint(value, 10, 32); err == nil && uniform.Kind == "bits" {
			value = fmt.Sprintf("0x%X", bits)
		}
		if !slices.Contains(except, uniform.Key) {
			settings = append(settings, uniform.Key+"="+value)
		}
	}
	return settings
}

// titles lists formats as in "A, B and C".
func titles(formats imageformat.Catalog, conjunction string) string {
	return list(formats, conjunction, func(f *imageformat.Format) string { return f.Title })
}

// outputNames lists what --to takes.
func (b *builtins) outputNames() string {
	return list(b.formats.Outputs(), "or", func(f *imageformat.Format) string { return f.Name })
}

func list(formats imageformat.Catalog, conjunction string, word func(*imageformat.Format) string) (text string) {
	for i, format := range formats {
		if i > 0 && i == len(formats)-1 {
			text += " " + conjunction + " "
		} else if i > 0 {
			text += ", "
		}
		text += word(format)
	}
	return text
}
