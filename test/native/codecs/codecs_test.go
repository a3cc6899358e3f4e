// Package codecs holds each codec's native twin to the module's own output.
package codecs

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/catalog"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

// Large enough for the vector loops, and odd, so that they have tails.
var scene, cutout = pictures.Scene(203, 77), pictures.Cutout(203, 77)

func cwebp(arguments ...string) []byte {
	return fixture.Must(fixture.Convert("cwebp", pictures.PAM(cutout), append(arguments, "in.pam", "-o", "out.webp")...))
}

func cjpeg(arguments ...string) []byte {
	return fixture.Must(fixture.Convert("cjpeg", pictures.PPM(scene), append(arguments, "-outfile", "out.jpg", "in.ppm")...))
}

// inputs are the declared samples, unless a format has kernels that need larger ones.
func inputs(contentType string) [][]byte {
	switch contentType {
	case "image/bmp":
		return [][]byte{pictures.BMP(scene), pictures.BMP(cutout), pictures.BMP(pictures.Noise(37, 29, true))}
	case "image/png":
		return [][]byte{pictures.PNG(scene), pictures.PNG(cutout), pictures.RawPNG(19, 11, 2, 16, true)}
	case "image/webp":
		return [][]byte{cwebp(), cwebp("-lossless")}
	case "image/jpeg":
		return [][]byte{cjpeg(), cjpeg("-progressive", "-sample", "1x1"), cjpeg("-arithmetic")}
	case "image/jp2":
		picture := jp2.Of(scene, 0, 1, 2)
		return [][]byte{picture.Encode(jp2.Coding{Levels: 3}), picture.Encode(jp2.Coding{Levels: 3, Ratio: 4})}
	}
	return slices.Collect(maps.Values(catalog.Samples(contentType)))
}

func compare(t *testing.T, name string, module fixture.Component, input []byte, uniforms qip.Uniforms) (rejected bool) {
	t.Helper()
	var message bytes.Buffer
	twin := exec.Command(fixture.Path(name + "-native"))
	twin.Stdin, twin.Stderr = bytes.NewReader(input), &message
	for key, value := range uniforms {
		twin.Args = append(twin.Args, "-u", key+"="+value)
	}
	got, err := twin.Output()
	want := module.Try(input, uniforms)
	if !bytes.Equal(got, want.Output) || (err != nil) != (want.Rejection != nil) {
		t.Errorf("with %v: got %d bytes (%v, %s); want %v", uniforms, len(got), err, &message, want)
	}
	if r := want.Rejection; r != nil && !strings.Contains(message.String(), fmt.Sprintf("rejected as %s at byte %d", r.Name, r.Offset)) {
		t.Errorf("got %s; want %v", &message, want)
	}
	return want.Rejection != nil
}

func TestATwinGivesItsModulesBytes(t *testing.T) {
	for name := range strings.SplitSeq(os.Getenv("COMPONENTS"), " ") {
		t.Run(name, func(t *testing.T) {
			module, declared := fixture.New(t, name), fixture.Target(name).Declaration.Component
			lowest, highest := qip.Uniforms{}, qip.Uniforms{}
			for _, uniform := range declared.Uniforms {
				lowest[uniform.Key], highest[uniform.Key] = uniform.Min, uniform.Max
			}
			delete(lowest, "max_pixels")
			// These ask for a rejection: of a picture that is too large, too deep or animated.
			for _, key := range []string{"cover", "exact", "still"} {
				delete(highest, key)
			}
			for _, input := range inputs(declared.Input.ContentType) {
				for _, uniforms := range []qip.Uniforms{nil, lowest, highest} {
					if compare(t, name, module, input, uniforms) {
						t.Errorf("with %v, a good input is rejected", uniforms)
					}
				}
				if !compare(t, name, module, input, qip.Uniforms{"max_pixels": "1"}) {
					t.Error("a picture over max_pixels is accepted")
				}
				if !compare(t, name, module, input[:len(input)/20], nil) {
					t.Error("a file cut short is accepted")
				}
			}
		})
	}
}
