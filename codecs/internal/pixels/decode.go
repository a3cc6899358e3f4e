package pixels

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"
	"maps"

	"rules_wasm_c/host/imageheader"
	"rules_wasm_c/host/qip"
)

// share estimates how much of the decoder's memory a file needs. One with no readable header is rejected at little cost.
func (d Decoder) share(ctx context.Context, file []byte, uniforms qip.Uniforms) float64 {
	size, _ := imageheader.Size(ctx, d.Header, bytes.NewReader(file))
	count := min(int64(size.X)*int64(size.Y), maxPixels(uniforms))
	return max(4*float64(count)/float64(d.OutputCapacity), float64(len(file))/float64(d.InputCapacity))
}

// Decode gives a file to a decoder. The image is an *image.NRGBA.
func Decode(ctx context.Context, r io.Reader, decoder Decoder, given qip.Uniforms) (m image.Image, err error) {
	// All of it first, so that a slow reader holds no instance.
	file, err := io.ReadAll(io.LimitReader(readerUntil{ctx, r}, decoder.InputCapacity+1))
	if err != nil {
		return nil, err
	}
	if int64(len(file)) > decoder.InputCapacity {
		return nil, fmt.Errorf("the file is longer than the %d bytes that the decoder takes", decoder.InputCapacity)
	}
	uniforms := maps.Clone(given)
	uniforms["rgba"] = "1"
	err = decoder.UseShare(ctx, decoder.share(ctx, file, uniforms), func(instance *qip.Instance) error {
		bmp, err := instance.RenderFilled(ctx, len(file), uniforms, func(input []byte) error {
			copy(input, file)
			return nil
		})
		if err != nil {
			return err
		}
		// A decoder writes 32 bits a pixel, from the top down.
		width, height, offset := int64(le.Uint32(bmp[widthAt:])), -int64(int32(le.Uint32(bmp[heightAt:]))), int64(le.Uint32(bmp[pixelOffsetAt:]))
		if height < 1 || width < 1 || width*height > (int64(len(bmp))-offset)/4 {
			return fmt.Errorf("the decoder wrote %d bytes for %d x %d pixels", len(bmp), width, height)
		}
		m = &image.NRGBA{Pix: bytes.Clone(bmp[offset:][:4*width*height]), Stride: 4 * int(width), Rect: image.Rect(0, 0, int(width), int(height))}
		return nil
	})
	return m, err
}

// readerUntil makes no further read once a context has ended.
type readerUntil struct {
	ctx context.Context
	io.Reader
}

func (r readerUntil) Read(into []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(into)
}
