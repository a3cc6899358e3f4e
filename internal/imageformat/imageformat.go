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
	Decoder     string    `json:"decoder"` // empty for BMP, which passes between the codecs
	Header      string    `json:"header"`
	Encoders    []Encoder `json:"encoders"`
}

// Encoder is an image_encoder.
type Encoder struct {
	Name      string   `json:"name"`
	Kind      string   `json:"kind"`
	Title     string   `json:"title"`
	Rank      int      `json:"rank"`
	CrampedBy []string `json:"cramped_by"`
}

// Kinds of encoder.
const (
	Lossless = "lossless"
	Opaque   = "opaque"
)

// SignatureSize is enough of a file for Catalog.Of.
const SignatureSize = 64

// IsBMP reports whether this is the format that decoders write and encoders read.
func (f *Format) IsBMP() bool { return f.Decoder == "" }

// Encoder returns nil if the format has none of that kind.
func (f *Format) Encoder(kind string) *Encoder {
	if index := slices.IndexFunc(f.Encoders, func(e Encoder) bool { return e.Kind == kind }); index >= 0 {
		return &f.Encoders[index]
	}
	return nil
}

// Catalog lists formats.
type Catalog []*Format

// Of finds a file's format from its start, or returns nil.
func (c Catalog) Of(head []byte) *Format {
	start := hex.EncodeToString(head[:min(len(head), SignatureSize)])
	matches := func(signature string) bool {
		return len(start) >= len(signature) &&
			slices.EqualFunc([]byte(signature), []byte(start[:len(signature)]), func(want, got byte) bool { return want == '.' || want == got })
	}
	return c.find(func(f *Format) bool { return slices.ContainsFunc(f.Signatures, matches) })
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
