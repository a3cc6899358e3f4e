// Package imageformat is the catalog of components/image, as Go reads it from catalog.json.
package imageformat

import (
	"encoding/hex"
	"slices"
	"strings"
)

// Format is an image_format; components/sdk/image_format.bzl describes each field.
type Format struct {
	Name        string    `json:"name"`
	Title       string    `json:"title"`
	ContentType string    `json:"content_type"`
	Extensions  []string  `json:"extensions"`
	Signatures  []string  `json:"signatures"`
	Samples     []string  `json:"samples"`
	Decoder     string    `json:"decoder"`
	Header      string    `json:"header"`
	Encoders    []Encoder `json:"encoders"`
}

// Encoder is an image_encoder.
type Encoder struct {
	Name      string   `json:"name"`
	Kind      string   `json:"kind"`
	Title     string   `json:"title"`
	Rank      int      `json:"rank"`
}

// Kinds of encoder.
const (
	Lossless = "lossless"
	Opaque   = "opaque"
)

// SignatureSize is enough of a file for Catalog.Of.
const SignatureSize = 80

// IsBMP reports whether this is the format that decoders write and encoders read.
func (f *Format) IsBMP() bool { return f.ContentType == "image/bmp" }

// CanBeLossless reports whether it can be written with every pixel kept.
func (f *Format) CanBeLossless() bool {
	return f.IsBMP() || slices.ContainsFunc(f.Encoders, func(e Encoder) bool { return e.Kind == Lossless })
}

// Catalog lists formats.
type Catalog []*Format

// StartsAs reports whether a file has any of some signatures.
func StartsAs(head []byte, signatures []string) bool {
	start := hex.EncodeToString(head[:min(len(head), SignatureSize)])
	return slices.ContainsFunc(signatures, func(signature string) bool {
		return len(start) >= len(signature) &&
			slices.EqualFunc([]byte(signature), []byte(start[:len(signature)]), func(want, got byte) bool { return want == '.' || want == got })
	})
}

// Of finds a file's format from its start, or returns nil.
func (c Catalog) Of(head []byte) *Format {
	return c.find(func(f *Format) bool { return StartsAs(head, f.Signatures) })
}

// Named finds the format of an extension, or returns nil.
func (c Catalog) Named(extension string) *Format {
	return c.find(func(f *Format) bool { return slices.Contains(f.Extensions, strings.ToLower(extension)) })
}

func (c Catalog) find(matches func(*Format) bool) *Format {
	if index := slices.IndexFunc(c, matches); index >= 0 {
		return c[index]
	}
	return nil
}

// Where returns the formats that pass a test.
func (c Catalog) Where(passes func(*Format) bool) Catalog {
	return slices.DeleteFunc(slices.Clone(c), func(f *Format) bool { return !passes(f) })
}

// Outputs returns the formats that can be written, by their encoders' ranks, and then BMP.
func (c Catalog) Outputs() Catalog {
	encoded := c.Where(func(f *Format) bool { return len(f.Encoders) > 0 })
	slices.SortStableFunc(encoded, func(a, b *Format) int { return a.Encoders[0].Rank - b.Encoders[0].Rank })
	return append(encoded, c.Where((*Format).IsBMP)...)
}

// Titles lists the formats as in "PNG, JPEG or BMP".
func (c Catalog) Titles(conjunction string) string {
	return c.list(conjunction, func(f *Format) string { return f.Title })
}

// Names lists them as in "png, jpeg or bmp".
func (c Catalog) Names(conjunction string) string {
	return c.list(conjunction, func(f *Format) string { return f.Name })
}

func (c Catalog) list(conjunction string, word func(*Format) string) (text string) {
	for i, format := range c {
		if i > 0 && i == len(c)-1 {
			text += " " + conjunction + " "
		} else if i > 0 {
			text += ", "
		}
		text += word(format)
	}
	return text
}
