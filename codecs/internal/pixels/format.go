package pixels

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"

	"rules_wasm_c/host/imageheader"
	"rules_wasm_c/host/imageroute"
	"rules_wasm_c/host/qip"
)

// Decoder is a component, and what the catalog declares of its format.
type Decoder struct {
	Component   string
	Colour      imageroute.Stage
	Components  map[string]imageroute.Component // that one, and those of the colour stage
	Header      *qip.Pool
	Name, Title string
	Magics      []string
}

// Register tells package image of the format.
func (d Decoder) Register(decode func(io.Reader) (image.Image, error), config func(io.Reader) (image.Config, error)) {
	for _, magic := range d.Magics {
		image.RegisterFormat(d.Name, magic, decode, config)
	}
}

// Config describes what Decode returns for a file, from its header.
func (d Decoder) Config(r io.Reader) (image.Config, error) {
	header, err := imageheader.Read(context.Background(), d.Header, r)
	if errors.As(err, new(*qip.Rejection)) {
		return image.Config{}, fmt.Errorf("this is no %s file, or its header is damaged", d.Title)
	} else if err != nil {
		return image.Config{}, fmt.Errorf("cannot read the %s header: %w", d.Title, err)
	}
	return image.Config{ColorModel: color.NRGBAModel, Width: header.Size.X, Height: header.Size.Y}, nil
}
