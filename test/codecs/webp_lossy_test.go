package codecs

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"strings"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

// cwebp encodes with upstream's program, at the contract's settings.
func cwebp(t *testing.T, picture *image.NRGBA, uniforms qip.Uniforms) []byte {
	set := qip.Uniforms{"quality": "95", "method": "4", "sharp_yuv": "1", "low_memory": "1"}
	maps.Copy(set, uniforms)
	if set["method"] == "6" && !picture.Opaque() {
		set["method"] = "5"
	}
	arguments := []string{"-q", set["quality"], "-m", set["method"], "in.pam", "-o", "out.webp"}
	for _, flag := range []string{"sharp_yuv", "low_memory"} {
		if set[flag] == "1" {
			arguments = append(arguments, "-"+flag)
		}
	}
	return native(t, "cwebp", pictures.PAM(picture), arguments...)
}

func lossyEqualsCwebp(t *testing.T) func(*image.NRGBA, qip.Uniforms) {
	lossy, opaque := fixture.New(t, webpLossy), fixture.New(t, webpOpaque)
	return func(picture *image.NRGBA, uniforms qip.Uniforms) {
		t.Helper()
		bmp := pictures.BMP(picture)
		sameBytes(t, lossy.Output(bmp, uniforms), cwebp(t, picture, uniforms), "lossy", picture.Rect, uniforms)
		sameBytes(t, opaque.Output(bmp, uniforms), cwebp(t, pictures.Flatten(picture, white), uniforms), "opaque", picture.Rect, uniforms)
	}
}

func TestLossyWebPEqualsNativeAcrossUniforms(t *testing.T) {
	check := lossyEqualsCwebp(t)
	for _, picture := range []*image.NRGBA{pictures.Scene(83, 51), pictures.Cutout(83, 51)} {
		for method := range 7 {
			for flags := range 4 {
				for _, quality := range []string{"0", "50", "95", "100"} {
					check(picture, qip.Uniforms{"quality": quality, "method": fmt.Sprint(method), "sharp_yuv": fmt.Sprint(flags & 1), "low_memory": fmt.Sprint(flags >> 1)})
				}
			}
		}
	}
}

func TestLossyWebPEqualsNativeAtOddSizes(t *testing.T) {
	check := lossyEqualsCwebp(t)
	for _, size := range append(oddSizes, [2]int{16383, 1}, [2]int{1, 16383}) {
		for _, picture := range []*image.NRGBA{pictures.Scene(size[0], size[1]), pictures.Cutout(size[0], size[1]), pictures.Noise(size[0], size[1], true)} {
			check(picture, nil)
			check(picture, qip.Uniforms{"sharp_yuv": "0", "low_memory": "0"})
		}
	}
}

func publicPhotos(t *testing.T, visit func(file []byte, picture *image.NRGBA)) {
	for name := range strings.FieldsSeq("city dog flowers girl graph gui guitar haze reflect sand terminal") {
		file := fixture.Must(os.ReadFile(fixture.PublicFile(t, "photos/"+name+".png")))
		visit(file, pictures.Copy(fixture.Must(png.Decode(bytes.NewReader(file)))))
	}
}

func TestLossyWebPEqualsNativeOnPhotos(t *testing.T) {
	check := lossyEqualsCwebp(t)
	publicPhotos(t, func(_ []byte, picture *image.NRGBA) { check(picture, nil) })
}

func TestOpaqueWebPBlendsOverTheBackground(t *testing.T) {
	picture := pictures.Cutout(50, 40)
	got := fixture.New(t, webpOpaque).Output(pictures.BMP(picture), qip.Uniforms{"background_color_rgb": "0xAB1080F0"})
	sameBytes(t, got, cwebp(t, pictures.Flatten(picture, color.NRGBA{0x10, 0x80, 0xf0, 255}), nil))
}

func TestUniformsAreClampedAndLastOneRender(t *testing.T) {
	encoder := fixture.New(t, webpOpaque)
	for _, c := range []struct {
		key       string
		set, want uint64
	}{{"quality", 101, 100}, {"quality", 0xffffffff, 100}, {"quality", 0, 0}, {"method", 7, 6}, {"sharp_yuv", 256, 1}, {"low_memory", 0, 0}, {"background_color_rgb", 0x12345678, 0x345678}} {
		if got := fixture.Must(encoder.Call(t.Context(), "uniform_set_"+c.key, c.set))[0]; uint32(got) != uint32(c.want) {
			t.Errorf("%s(%d) stored %d; want %d", c.key, c.set, got, c.want)
		}
	}
	picture := pictures.Cutout(40, 40)
	defaults := cwebp(t, pictures.Flatten(picture, white), nil)
	encoder.Rejects("malformed", nil, nil)
	sameBytes(t, encoder.Output(pictures.BMP(picture), nil), defaults, "after a rejection")
	encoder.Output(pictures.BMP(picture), qip.Uniforms{"quality": "3"})
	sameBytes(t, encoder.Output(pictures.BMP(picture), nil), defaults, "after a success")
}

func TestEachWebPFailureHasAModeAndLeavesTheInstanceUsable(t *testing.T) {
	cramped := fixture.New(t, "webp-cramped")
	icon := pictures.Cutout(16, 16)
	good, want := pictures.BMP(icon), cwebp(t, icon, nil)
	for mode, input := range map[string][]byte{
		"malformed":       good[:500],
		"unsupported":     patch(good, 30, 4),
		"too_many_pixels": patch(patch(good, 18, 5001), 22, 5000),
		"side_too_long":   pictures.BMP(pictures.Scene(16384, 1)),
		"out_of_memory":   pictures.BMP(pictures.Noise(3840, 2160, true)),
		"output_full":     pictures.BMP(pictures.Noise(200, 200, true)),
	} {
		rejection := cramped.Rejects(mode, input, nil)
		if limit := map[string]string{"side_too_long": "16383", "too_many_pixels": "25000000"}[mode]; !strings.Contains(rejection.Error(), limit) {
			t.Errorf("%q does not state the limit %s", rejection, limit)
		}
		if failed := cramped.Counter("failed_allocation"); (failed != 0) != (mode == "out_of_memory") {
			t.Errorf("after %s, arena_failed_allocation is %d", mode, failed)
		}
		sameBytes(t, cramped.Output(good, nil), want, "after", mode)
	}
}

// webpChunks lists a file's chunks, and checks that they fill it.
func webpChunks(t *testing.T, file []byte) (order string, chunks map[string][]byte) {
	if int(binary.LittleEndian.Uint32(file[4:])) != len(file)-8 {
		t.Fatal("the RIFF size is wrong")
	}
	chunks = map[string][]byte{}
	for rest := file[12:]; len(rest) > 0; {
		size := binary.LittleEndian.Uint32(rest[4:])
		order, chunks[string(rest[:4])] = order+string(rest[:4]), rest[8:8+size]
		rest = rest[8+size+size%2:]
	}
	return order, chunks
}

func TestLossyWebPCarriesTheProfile(t *testing.T) {
	encoder := fixture.New(t, webpLossy)
	for want, picture := range map[string]*image.NRGBA{"VP8XICCPVP8 ": pictures.Scene(300, 20), "VP8XICCPALPHVP8 ": pictures.Cutout(300, 20)} {
		for _, size := range []int{500, 501} {
			profile := pictures.Profile("RGB ", size)
			file := encoder.Output(pictures.Form{Header: 124, Depth: 32, Masks: pictures.BGRA, Profile: profile}.Encode(picture), nil)
			order, chunks := webpChunks(t, file)
			if flags := chunks["VP8X"][0]; order != want || flags&0x20 == 0 || (flags&0x10 == 0) != picture.Opaque() {
				t.Errorf("the chunks are %q with flags %#x; want %q", order, flags, want)
			}
			sameBytes(t, chunks["ICCP"], profile, "the profile")
			sameBytes(t, dwebp(t, file), dwebp(t, cwebp(t, picture, nil)), "the pixels")
		}
	}
}

func dwebp(t *testing.T, file []byte) []byte {
	return native(t, "dwebp", file, "in.webp", "-pam", "-o", "out.pam")
}
