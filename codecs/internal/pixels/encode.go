// Package pixels moves Go images to and from components, as BMP in the component's own memory.
package pixels

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math"

	"rules_wasm_c/host/qip"
)

var le = binary.LittleEndian

// Offsets in a BMP file. Ours has a V4 header, whose masks declare the alpha.
const (
	pixelOffsetAt = 10
	headerAt      = 14
	widthAt       = 18
	heightAt      = 22
	planesAt      = 26
	depthAt       = 28
	compressionAt = 30
	masksAt       = 54
	pixelsAt      = 122
)

// Encode gives an image to an encoder. It writes nothing unless that succeeds.
func Encode(ctx context.Context, w io.Writer, m image.Image, encoder *qip.Pool, uniforms qip.Uniforms) error {
	if m.Bounds().Empty() {
		return fmt.Errorf("the image is empty: its bounds are %v", m.Bounds())
	}
	width, height := min(uint(m.Bounds().Dx()), math.MaxInt32), min(uint(m.Bounds().Dy()), math.MaxInt32)
	var file []byte
	err := encoder.Use(ctx, func(instance *qip.Instance) error {
		// Of an image that cannot fit, the header is enough for the component to say why.
		size, count := pixelsAt, uint64(width)*uint64(height)
		if count <= uint64(instance.InputCapacity-pixelsAt)/4 {
			size += 4 * int(count)
		}
		bmp, err := instance.Input(size)
		if err != nil {
			return err
		}
		if writeHeader(bmp[:pixelsAt], int32(width), int32(height)); size > pixelsAt {
			writePixels(bmp[pixelsAt:], m)
		}
		view, err := instance.RenderInPlace(ctx, size, uniforms)
		file = bytes.Clone(view)
		return err
	})
	if err == nil {
		_, err = w.Write(file)
	}
	return err
}

func writeHeader(header []byte, width, height int32) {
	const bitFields = 3
	clear(header)
	copy(header, "BM")
	le.PutUint32(header[pixelOffsetAt:], pixelsAt)
	le.PutUint32(header[headerAt:], pixelsAt-headerAt)
	le.PutUint32(header[widthAt:], uint32(width))
	le.PutUint32(header[heightAt:], uint32(-height))
	header[planesAt], header[depthAt], header[compressionAt] = 1, 32, bitFields
	for i, mask := range []uint32{0xff, 0xff00, 0xff0000, 0xff000000} {
		le.PutUint32(header[masksAt+4*i:], mask)
	}
}

// writePixels writes R, G, B and straight alpha, a row at a time while it is in the cache.
func writePixels(out []byte, m image.Image) {
	bounds := m.Bounds()
	stride := 4 * bounds.Dx()
	for y := bounds.Min.Y; y < bounds.Max.Y; y, out = y+1, out[stride:] {
		row := out[:stride]
		switch m := m.(type) {
		case *image.NRGBA:
			copy(row, m.Pix[m.PixOffset(bounds.Min.X, y):])
		case *image.RGBA:
			copy(row, m.Pix[m.PixOffset(bounds.Min.X, y):])
			unpremultiply(row)
		case *image.YCbCr, *image.Gray, *image.CMYK:
			// These are opaque, and draw has a fast path for each.
			line := &image.RGBA{Pix: row, Stride: stride, Rect: image.Rect(bounds.Min.X, y, bounds.Max.X, y+1)}
			draw.Draw(line, line.Rect, m, line.Rect.Min, draw.Src)
		default:
			for x := range bounds.Dx() {
				c := straight(m.At(bounds.Min.X+x, y))
				row[4*x], row[4*x+1], row[4*x+2], row[4*x+3] = c.R, c.G, c.B, c.A
			}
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
