package pixels

import (
	"context"
	"image"
	"io"
	"maps"

	"rules_wasm_c/host/imageroute"
	"rules_wasm_c/host/qip"
)

// Decode gives a file to a decoder. The image is an *image.NRGBA in sRGB, or under WithKeepProfile may be an *icc.Image.
func (d Decoder) Decode(ctx context.Context, r io.Reader, given qip.Uniforms) (m image.Image, err error) {
	// All of it first, so that a slow reader holds no instance.
	file, err := io.ReadAll(io.LimitReader(readerUntil{ctx, r}, d.Components[d.Component].InputCapacity+1))
	if err != nil {
		return nil, err
	}
	settings := qip.Uniforms{"frame": "0"}
	if given[keepProfile] != "1" {
		settings[imageroute.SRGB] = "1"
	}
	maps.Copy(settings, given)
	settings["rgba"] = "1"
	chain := imageroute.NewChain([]imageroute.Stage{{{Component: d.Component}}, d.Colour}, d.Components, "", settings)
	_, err = chain.Run(ctx, file, d.Header, func(bmp []byte) (err error) {
		m, err = readBMP(bmp)
		return err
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
