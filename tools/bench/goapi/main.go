// Command goapi times one codec through its Go package, for tools/bench. It is a module of its own,
// so that it uses the exported packages as a user does, and so that only it depends on the peers.
//
//	goapi COMPONENT MODULE.wasm INPUT SECONDS
//
// The input is a top-down 32-bit BMP for an encoder. It prints lists of milliseconds, as JSON.
package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"image"
	stdjpeg "image/jpeg"
	stdpng "image/png"
	"io"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	peeravif "github.com/gen2brain/avif"
	peerwebp "github.com/gen2brain/webp"

	"example.com/codecs/codecs/avif"
	"example.com/codecs/codecs/jp2"
	"example.com/codecs/codecs/jpeg"
	"example.com/codecs/codecs/png"
	"example.com/codecs/codecs/webp"
	"example.com/codecs/host/engine"
	"example.com/codecs/host/qip"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// contenders are "steady", our package; "peer"; and "alike", ours at the peer's settings if it lacks our defaults.
func contenders(component string, input []byte) map[string]func() error {
	decode := func(read func(io.Reader) (image.Image, error)) func() error {
		return func() error { _, err := read(bytes.NewReader(input)); return err }
	}
	var m image.Image
	if strings.HasPrefix(component, "bmp") {
		m = pixels(input)
	}
	w := io.Discard
	return map[string]map[string]func() error{
		"bmp-bgra32-to-webp-lossy": {
			"steady": func() error { return webp.Encode(w, m) },
			"alike": func() error {
				return webp.Encode(w, m, webp.WithQuality(75), webp.WithSharpYUV(false), webp.WithLowMemory(false))
			},
			"peer": func() error { return peerwebp.Encode(w, m, peerwebp.Options{Quality: 75, Method: 4}) },
		},
		"bmp-bgra32-to-webp-lossless": {
			"steady": func() error { return webp.EncodeLossless(w, m) },
			"peer": func() error {
				return peerwebp.Encode(w, m, peerwebp.Options{Lossless: true, Exact: true, Quality: 75, Method: 4})
			},
		},
		"bmp-bgra32-to-jpeg-lossy": {
			"steady": func() error { return jpeg.Encode(w, m) },
			"peer":   func() error { return stdjpeg.Encode(w, m, &stdjpeg.Options{Quality: 85}) },
		},
		"bmp-bgra32-to-avif": {
			"steady": func() error { return avif.Encode(w, m) },
			"alike":  func() error { return avif.Encode(w, m, avif.WithSubsample(2)) },
			"peer": func() error {
				return peeravif.Encode(w, m, peeravif.Options{Quality: 60, QualityAlpha: 60, Speed: 6, ChromaSubsampling: image.YCbCrSubsampleRatio420})
			},
		},
		"avif-to-bmp-bgra32": {"steady": decode(avif.Decode), "peer": decode(peeravif.Decode)},
		"webp-to-bmp-bgra32": {"steady": decode(webp.Decode), "peer": decode(peerwebp.Decode)},
		"jpeg-to-bmp-bgra32": {"steady": decode(jpeg.Decode), "peer": decode(stdjpeg.Decode)},
		"png-to-bmp-bgra32":  {"steady": decode(png.Decode), "peer": decode(stdpng.Decode)},
		"jp2-to-bmp-bgra32":  {"steady": decode(jp2.Decode)},
	}[component]
}

// pixels gives an opaque picture the type for which every peer has a fast path.
func pixels(bmp []byte) image.Image {
	field := func(at int) int { return int(int32(binary.LittleEndian.Uint32(bmp[at:]))) }
	m := image.NewRGBA(image.Rect(0, 0, field(18), -field(22)))
	for i, from := 0, bmp[field(10):]; i < len(m.Pix); i += 4 {
		m.Pix[i], m.Pix[i+1], m.Pix[i+2], m.Pix[i+3] = from[i+2], from[i+1], from[i], from[i+3]
	}
	return m
}

// bare is `render` alone, on input that is in place.
func bare(module *engine.Module, input []byte) func() error {
	instance := must(qip.Instantiate(context.Background(), module, nil))
	copy(must(instance.Input(len(input))), input)
	return func() error { _, err := instance.RenderInPlace(context.Background(), len(input), nil); return err }
}

func milliseconds(run func() error) float64 {
	runtime.GC()
	start := time.Now()
	must(0, run())
	return time.Since(start).Seconds() * 1000
}

func main() {
	wasm, input, seconds := must(os.ReadFile(os.Args[2])), must(os.ReadFile(os.Args[3])), must(strconv.ParseFloat(os.Args[4], 64))
	runs := contenders(os.Args[1], input)
	times := map[string][]float64{"first": {milliseconds(runs["steady"])}}
	runs["module"] = bare(must(engine.Compile(context.Background(), wasm, nil)), input)
	runs["stoppable"] = bare(must(engine.Load(context.Background(), wasm)), input)

	// A short job runs once more just before it is timed, since a pool closes an instance that rests.
	short := times["first"][0] < 1500
	for round, start := 0, time.Now(); round < 3 || (round < 200 && time.Since(start).Seconds() < seconds); round++ {
		for name, run := range runs {
			if short {
				must(0, run())
			}
			times[name] = append(times[name], milliseconds(run))
		}
	}
	must(0, json.NewEncoder(os.Stdout).Encode(times))
}
