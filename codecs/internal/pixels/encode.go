package pixels

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math"

	"rules_wasm_c/codecs/icc"
	"rules_wasm_c/host/imageroute"
	"rules_wasm_c/host/qip"
)

// Encode gives an image to an encoder. It writes nothing unless that succeeds.
func Encode(ctx context.Context, w io.Writer, m image.Image, encoder imageroute.Component, uniforms qip.Uniforms) error {
	m, profile, err := withoutProfile(m)
	if err != nil {
		return err
	}
	if m.Bounds().Empty() {
		return fmt.Errorf("the image is empty: its bounds are %v", m.Bounds())
	}
	width, height := min(uint(m.Bounds().Dx()), math.MaxInt32), min(uint(m.Bounds().Dy()), math.MaxInt32)
	// Of an image that is too large, the header is enough for the component to say why.
	size := pixelsAt
	if count := int64(width) * int64(height); count <= min((encoder.InputCapacity-pixelsAt)/4, imageroute.Limit(uniforms)) {
		if err := checkImage(m); err != nil {
			return err
		}
		size += 4*int(count) + len(profile)
	} else {
		profile = nil
	}
	var file []byte
	err = encoder.UseShare(ctx, float64(size)/float64(encoder.InputCapacity), func(instance *qip.Instance) error {
		// All of it is written, or else it is not rendered.
		view, err := instance.RenderFilled(ctx, size, uniforms, func(bmp []byte) error {
			if writeHeader(bmp[:pixelsAt], int32(width), int32(height), len(profile)); size == pixelsAt {
				return nil
			}
			copy(bmp[size-len(profile):], profile)
			return writePixels(ctx, bmp[pixelsAt:], m)
		})
		file = bytes.Clone(view)
		return err
	})
	if err == nil {
		_, err = w.Write(file)
	}
	return err
}

// withoutProfile takes an *icc.Image apart.
func withoutProfile(m image.Image) (image.Image, []byte, error) {
	const colourSpaceAt, headerSize = 16, 128
	profiled, ok := m.(*icc.Image)
	if value, isValue := m.(icc.Image); isValue {
		profiled = &value
	} else if !ok {
		return m, nil, nil
	}
	if profile := profiled.Profile; len(profile) > 0 && (len(profile) < headerSize || string(profile[colourSpaceAt:][:4]) != "RGB ") {
		return nil, nil, errors.New("the image's Profile is no ICC profile for RGB")
	}
	return profiled.Image, profiled.Profile, nil
}

// writePixels works in pieces that stay in the cache, and heeds the context between them.
func writePixels(ctx context.Context, out []byte, m image.Image) error {
	const piece = 8192
	bounds := m.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for done := 0; done < bounds.Dx(); done += piece {
			if err := ctx.Err(); err != nil {
				return err
			}
			size := 4 * min(piece, bounds.Dx()-done)
			writePiece(out[:size], m, bounds.Min.X+done, y)
			out = out[size:]
		}
	}
	return nil
}

// writePiece fills out with R, G, B and straight alpha, from a place on.
func writePiece(out []byte, m image.Image, x, y int) {
	switch m := m.(type) {
	case *image.NRGBA:
		copy(out, m.Pix[m.PixOffset(x, y):][:len(out)])
	case *image.RGBA:
		copy(out, m.Pix[m.PixOffset(x, y):][:len(out)])
		unpremultiply(out)
	case *image.YCbCr, *image.Gray, *image.CMYK:
		// These are opaque, and draw has a fast path for each.
		line := &image.RGBA{Pix: out, Stride: len(out), Rect: image.Rect(x, y, x+len(out)/4, y+1)}
		draw.Draw(line, line.Rect, m, line.Rect.Min, draw.Src)
	default:
		for i := range len(out) / 4 {
			c := straight(m.At(x+i, y))
			out[4*i], out[4*i+1], out[4*i+2], out[4*i+3] = c.R, c.G, c.B, c.A
		}
	}
}

// straight does not go through premultiplied alpha where it need not, since that loses the colours of faint pixels.
func straight(c color.Color) color.NRGBA {
	switch c := c.(type) {
	case color.NRGBA64:
		return color.NRGBA{R: uint8(c.R >> 8), G: uint8(c.G >> 8), B: uint8(c.B >> 8), A: uint8(c.A >> 8)}
	case color.NYCbCrA:
		r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
		return color.NRGBA{R: r, G: g, B: b, A: c.A}
	}
	return color.NRGBAModel.Convert(c).(color.NRGBA)
}

// unpremultiply rounds as color.NRGBAModel does. It passes over an opaque start eight pixels at a time.
func unpremultiply(row []byte) {
	const opaque = 0xff000000_ff000000
	for len(row) >= 32 && le.Uint64(row)&le.Uint64(row[8:])&le.Uint64(row[16:])&le.Uint64(row[24:])&opaque == opaque {
		row = row[32:]
	}
	for ; len(row) >= 4; row = row[4:] {
		if alpha := uint32(row[3]); alpha != 0xff && alpha != 0 {
			for i, value := range row[:3] {
				row[i] = uint8(min(uint32(value)*0xffff/alpha, 0xffff) >> 8)
			}
		}
	}
}
