package codecs

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

type region struct{ start, size uint32 }

// heapStart asks a fresh copy of the arena for its first block.
func heapStart(t *testing.T, module *wasmbin.Module) uint32 {
	index := slices.IndexFunc(module.Functions, func(f wasmbin.Function) bool { return f.Name == "arena_allocate" })
	module.Exports = []wasmbin.Export{{Name: "arena_allocate", Kind: wasmbin.KindFunction, Index: uint32(index)}}
	module.RenameExport("arena_allocate", "allocate")
	runtime := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter())
	defer runtime.Close(t.Context())
	allocate := fixture.Must(runtime.Instantiate(t.Context(), module.Bytes())).ExportedFunction("allocate")
	sizeAndAlignment := []uint64{16, 16}[:len(allocate.Definition().ParamTypes())]
	return uint32(fixture.Must(allocate.Call(t.Context(), sizeAndAlignment...))[0])
}

// workingMemory finds the stack, the input, the output and the heap, as far as a small picture can use them.
func workingMemory(t *testing.T, name string, good []byte) []region {
	const reach = 3 << 20
	component, module := fixture.New(t, name), fixture.Must(wasmbin.Parse(fixture.Module(name).Named))
	stack := slices.IndexFunc(module.Globals, func(g wasmbin.Global) bool { return g.Name == "__stack_pointer" })
	component.Output(good, nil)
	result := fixture.Must(component.Call(t.Context(), "render", uint64(len(good))))[0]
	return []region{
		{0, *module.Globals[stack].Value},
		{fixture.Must(component.Get(t.Context(), "input_ptr")), reach},
		{uint32(result >> 32), component.OutputCapacity},
		{heapStart(t, module), reach},
	}
}

// staleCheck holds an instance that has rendered much, and is filled with other bytes each time, to a fresh one.
type staleCheck struct {
	name    string
	used    fixture.Component
	regions []region
}

var dirt = [][]byte{pictures.Noise(1024, 2048, true).Pix, bytes.Repeat([]byte{255}, 8<<20)}

func (s staleCheck) agrees(t *testing.T, round int, file []byte, uniforms qip.Uniforms) (accepted bool) {
	fresh := fixture.Must(fixture.Module(s.name).NewComponent(t.Context()))
	defer fresh.Close(t.Context())
	want := fixture.Must(fresh.Run(t.Context(), file, uniforms))
	for _, r := range s.regions {
		s.used.Write(r.start, dirt[round/2%2][round:][:r.size])
	}
	got := s.used.Try(file, uniforms)
	if !got.Equal(want) || got.String() != want.String() {
		t.Errorf("round %d, %v: a used instance gave %v, and a fresh one %v", round, uniforms, got, want)
	}
	return want.Rejection == nil
}

// oddJPEGs has each coding, and files that lack a scan, and so a band or a whole component.
func oddJPEGs(t *testing.T) (files [][]byte) {
	picture, script := pictures.Scene(37, 29), filepath.Join(t.TempDir(), "scans")
	files = append(files, cmykJPEG(t, picture, "ycck"))
	for _, settings := range []string{"", "-arithmetic", "-arithmetic -progressive", "-sample 3x2", "-sample 2x2,2x1,1x2 -restart 2B", "-lossless 4", "-grayscale -sample 2x2"} {
		files = append(files, cjpeg(t, picture, settings))
	}
	for _, scans := range []string{"0; 1; 2;", "0: 1 0 0 0; 1: 1 0 0 0; 2: 1 0 0 0;", "0: 0 0 0 0; 1: 0 0 0 0; 2: 0 0 0 0; 0: 1 63 0 1; 0: 1 63 1 0;"} {
		if err := os.WriteFile(script, []byte(scans), 0o666); err != nil {
			t.Fatal(err)
		}
		parts := jpegScans(cjpeg(t, picture, "-optimize -scans "+script))
		for missing := 1; missing < len(parts); missing++ {
			files = append(files, slices.Concat(slices.Concat(parts[:missing]...), slices.Concat(parts[missing+1:]...), endOfJPEG))
		}
	}
	return files
}

func oddPNGs() (files [][]byte) {
	shortPalette, shortAlphas := pictures.Chunk("PLTE", []byte{1, 2, 3, 4, 5, 6}), pictures.Chunk("tRNS", []byte{7})
	for _, interlaced := range []bool{false, true} {
		files = append(files,
			pictures.RawPNG(37, 9, 3, 8, interlaced, shortPalette), pictures.RawPNG(3, 11, 3, 2, interlaced, shortPalette, shortAlphas),
			pictures.RawPNG(13, 13, 0, 1, interlaced), pictures.RawPNG(130, 7, 2, 8, interlaced), pictures.RawPNG(9, 5, 6, 16, interlaced))
	}
	// These have data to spare, and so survive most damage to their headers.
	for _, interlace := range []byte{0, 1} {
		rows := pictures.Chunk("IDAT", pictures.Deflate(bytes.Repeat([]byte{4, 1, 3, 2, 0, 3, 4}, 9000)))
		files = append(files, pngOf(21, 10, 3, 4, interlace, shortPalette, shortAlphas, rows), pngOf(5, 7, 4, 8, interlace, rows))
	}
	return append(files, pictures.PNG(pictures.Screenshot(150, 40)))
}

// oddWebPs has files whose last chunk is whole, but holds a stream that ends early.
func oddWebPs() (files [][]byte) {
	files = slices.Concat(decoderInputs[webpDecoder](pictures.Cutout(45, 35)), decoderInputs[webpDecoder](fewColours(67, 21, 3)))
	for _, file := range files {
		if kind := string(file[12:16]); kind != "VP8X" {
			files = append(files, pictures.RIFFChunk("RIFF", []byte("WEBP"), pictures.RIFFChunk(kind, file[20:len(file)-2])))
		}
	}
	return files
}

// oddBMPs has indices past the palette, pixels that runs skip, and a last row with no padding.
func oddBMPs() [][]byte {
	few := fewColours(19, 18, 8)
	runs, rows := pictures.Form{Header: 40, Depth: 4, RLE: true}.Encode(few), pictures.Form{Header: 40, Depth: 24}.Encode(pictures.Scene(17, 33))
	return [][]byte{
		pictures.BMP(pictures.Cutout(35, 19)), pictures.BMP(pictures.Noise(1, 1, true)), rows[:len(rows)-1], patch(patch(runs, 18, 40), 22, 30),
		patch(pictures.Form{Header: 40, Depth: 8}.Encode(few), 46, 2),
		pictures.Form{Header: 124, Depth: 16, Profile: pictures.Profile("RGB ", 201)}.Encode(pictures.Scene(9, 7)),
	}
}

func TestNoBytesOfAnEarlierRenderReachAResult(t *testing.T) {
	lossy := []string{"", "method=0 sharp_yuv=0", "method=2 low_memory=0", "method=3 quality=20 sharp_yuv=0 low_memory=0", "method=6"}
	for name, c := range map[string]struct {
		files    [][]byte
		settings []string
	}{
		avifDecoder:  {avifSamples(), []string{"max_pixels=40000", "rgba=1 lenient=1"}},
		avifEncoder:  {oddBMPs(), []string{"", "speed=10 subsample=2", "speed=8 subsample=1 tune_ssim=1", "lossless=1 speed=9", "speed=4 subsample=2 quality=20"}},
		jpegDecoder:  {oddJPEGs(t), []string{"", "rgba=1"}},
		pngDecoder:   {oddPNGs(), []string{"", "rgba=1"}},
		webpDecoder:  {oddWebPs(), []string{"", "rgba=1"}},
		jpegEncoder:  {oddBMPs(), []string{"", "subsample=0 quality=100", "subsample=1 progressive=1", "progressive=1"}},
		pngEncoder:   {oddBMPs(), []string{"level=0", "", "level=6"}},
		webpLossless: {oddBMPs(), []string{"level=0", "level=3", ""}},
		webpLossy:    {oddBMPs(), lossy},
		webpOpaque:   {oddBMPs(), lossy},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			name, random, accepted := name+".1mp", rand.New(rand.NewPCG(6, 6)), 0
			check := staleCheck{name, fixture.New(t, name), workingMemory(t, name, c.files[0])}
			for f, clean := range c.files {
				t.Run(fmt.Sprint(f), func(t *testing.T) {
					check.used = check.used.In(t)
					for round := range damageRounds() {
						uniforms, file := qip.Uniforms{"max_pixels": "20000"}, clean
						for setting := range strings.FieldsSeq(c.settings[round%len(c.settings)]) {
							key, value, _ := strings.Cut(setting, "=")
							uniforms[key] = value
						}
						// Half of the damage goes to the headers.
						if end := []int{len(clean), min(len(clean), 200)}[random.IntN(2)]; round >= len(c.settings) {
							file = pictures.WithGoodChecksums(slices.Concat(damaged(random, clean[:end]), clean[end:]))
						}
						if check.agrees(t, round, file, uniforms) && !bytes.Equal(file, clean) {
							accepted++
						}
					}
				})
			}
			if accepted < len(c.files) {
				t.Errorf("only %d damaged files were accepted", accepted)
			}
		})
	}
}
