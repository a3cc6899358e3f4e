// Package imageformat is the catalog of components/image, as Go reads it from catalog.json.
package imageformat

import (
	"encoding/hex"
	"math"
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
	Writes      string    `json:"writes"` // "lossless", "lossy" or empty
}

// Encoder is an image_encoder.
type Encoder struct {
	Name  string `json:"name"`
	Kind  string `json:"kind"`
	Title string `json:"title"`
	Rank  int    `json:"rank"`
}

// Kinds of encoder.
const (
	Lossless = "lossless"
	Opaque   = "opaque"
)

// SignatureSize is enough of a file for Catalog.Of.
const SignatureSize = 80

// CanBeLossless reports whether it can be written with every pixel kept.
func (f *Format) CanBeLossless() bool { return f.Writes == Lossless }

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

// Outputs returns the formats that can be written, by their encoders' ranks. BMP needs no encoder, and comes last.
func (c Catalog) Outputs() Catalog {
	rank := func(f *Format) int {
		if len(f.Encoders) == 0 {
			return math.MaxInt16
		}
		return f.Encoders[0].Rank
	}
	written := c.Where(func(f *Format) bool { return f.Writes != "" })
	slices.SortStableFunc(written, func(a, b *Format) int { return rank(a) - rank(b) })
	return written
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
