package codecs

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

var (
	lenientJP2    = qip.Uniforms{"lenient": "1"}
	startOfPart   = []byte{0xff, jp2.SOT, 0, 10}
	startOfPacket = []byte{0xff, 0x91, 0, 4}
)

func placesOf(file, marker []byte) (places []int) {
	for at := range file {
		if bytes.HasPrefix(file[at:], marker) {
			places = append(places, at)
		}
	}
	return places
}

func TestAMalformedJP2HasItsTrueOffset(t *testing.T) {
	pair, m := newTwins(t, jp2Decoder), jp2.Of(pictures.Scene(40, 20), 0, 1, 2)
	file := m.File(jp2.Coding{Levels: 1, Tile: 20, Details: jp2.Details{Markers: 6, Parts: 'R'}}, jp2.Colour(16))
	with := func(at int, text string) []byte { return slices.Concat(file[:at], []byte(text), file[at+len(text):]) }
	find := func(text string) int { return bytes.Index(file, []byte(text)) }
	parts, packets, cod, siz := placesOf(file, startOfPart), placesOf(file, startOfPacket), find("\xff\x52"), find("\xff\x51")
	eph := packets[10] + bytes.Index(file[packets[10]:], []byte{0xff, 0x92})
	for name, c := range map[string]struct {
		file   []byte
		offset int
	}{
		"another format":      {pictures.PNG(pictures.Scene(4, 4)), 0},
		"another kind of box": {with(4, "ftyp"), 0},
		"a JPEG":              {[]byte("\xff\xd8\xff\xe0"), 0},
		"a box's size":        {with(find("colr")-4, "\x00\x00\x00\x03"), find("colr") - 4},
		"no codestream":       {with(siz, "\x00"), siz - 2},
		"no width":            {with(siz+6, "\x00\x00\x00\x00"), siz},
		"no marker":           {with(cod, "\x00"), cod},
		"a block's size":      {with(cod+10, "\x20"), cod + 14},
		"a tile's number":     {with(parts[2]+4, "\x00\x09"), parts[2]},
		"a packet":            {with(eph, "\x00"), packets[10]},
		"a missing tile":      {slices.Concat(file[:parts[2]], jp2.End), parts[2]},
		"no end marker":       {with(len(file)-2, "ab"), len(file) - 2},
	} {
		for _, decoder := range []fixture.Component{pair.tuned, pair.reference} {
			if got := decoder.Rejects("malformed", c.file, nil); int(got.Offset) != c.offset {
				t.Errorf("%s: the offset is %d; want %d", name, got.Offset, c.offset)
			}
		}
	}
	for _, whole := range [][]byte{file, file[siz-2:]} {
		for size := range len(whole) {
			if got := pair.tuned.Rejects("malformed", whole[:size], nil); int(got.Offset) != size {
				t.Fatalf("cut at %d, the offset is %d", size, got.Offset)
			}
		}
	}
}

func TestLenientJP2NeedsNoEndMarker(t *testing.T) {
	decoder, scene := fixture.New(t, jp2Decoder), pictures.Scene(40, 20)
	for _, coding := range []jp2.Coding{{Levels: 2}, {Levels: 1, Tile: 16, Details: jp2.Details{Markers: 6, Parts: 'R'}}} {
		file := jp2.Of(scene, 0, 1, 2).File(coding, jp2.Colour(16))
		openEnded := slices.Clone(file)
		clear(openEnded[bytes.LastIndex(file, startOfPart)+6:][:4])
		for _, whole := range [][]byte{file, openEnded} {
			for lost := range 3 {
				sameBytes(t, decoder.Output(whole[:len(whole)-lost], lenientJP2), decoder.Output(file, nil), coding, lost)
			}
		}
	}
}

func TestLenientJP2GivesWhatItsWholePacketsHold(t *testing.T) {
	pair, m := newTwins(t, jp2Decoder), jp2.Of(pictures.Scene(40, 30), 0, 1, 2)
	coded := func(markers, parts int) []byte {
		return m.Encode(jp2.Coding{Levels: 2, Details: jp2.Details{Layers: 2, Markers: markers, Parts: parts}})
	}
	// OpenJPEG reads a tile that ends after any packet, if it has no EPH markers.
	plain := coded(2, 0)
	ends := placesOf(plain, startOfPacket)[1:]
	for _, file := range [][]byte{plain, coded(6, 0), coded(6, 'R')} {
		starts := placesOf(file, startOfPacket)[1:]
		for i, end := range ends {
			shorter := slices.Concat(plain[:end], jp2.End)
			clear(shorter[bytes.Index(shorter, startOfPart)+6:][:4])
			want := jp2.Decode(shorter, 0).Picture()
			next := append(starts, len(file)-2)[i+1]
			if part := bytes.Index(file[starts[i]:next], startOfPart); part >= 0 {
				next = starts[i] + part
			}
			for _, size := range []int{starts[i], starts[i] + 3, next - 1} {
				samePicture(t, decode(t, pair.tuned, file[:size], lenientJP2), want, 0, i, size)
				pair.agree(t, file[:size], lenientJP2, i, size)
			}
		}
	}
}

func TestLenientJP2LeavesMissingTilesTransparent(t *testing.T) {
	pair, scene := twins{fixture.New(t, jp2Decoder+".1mp"), fixture.New(t, jp2Decoder+".reference")}, pictures.Scene(40, 30)
	file, dirty := jp2.Of(scene, 0, 1, 2).Encode(jp2.Coding{Levels: 2, Tile: 16}), jp2Dirtier(t, pair.tuned)
	parts := placesOf(file, startOfPart)
	keeping := func(has func(tile int) bool) *image.NRGBA {
		return pictures.Paint(40, 30, func(x, y int) color.NRGBA {
			return map[bool]color.NRGBA{true: scene.NRGBAAt(x, y)}[has(y/16*3+x/16)]
		})
	}
	for i, c := range []struct {
		file []byte
		want *image.NRGBA
	}{
		{file[:parts[4]], keeping(func(tile int) bool { return tile < 4 })},
		{file[:parts[1]+20], keeping(func(tile int) bool { return tile < 1 })},
		{slices.Concat(file[:parts[1]], file[parts[2]:]), keeping(func(tile int) bool { return tile != 1 })},
	} {
		dirty(0xa5)
		samePicture(t, decode(t, pair.tuned, c.file, lenientJP2), c.want, 0, i)
		samePicture(t, decode(t, pair.reference, c.file, lenientJP2), c.want, 0, i)
		sameLook(t, decode(t, pair.tuned, c.file, qip.Uniforms{"lenient": "1", "width": "20"}), pictures.Lanczos(c.want, 20, 15), i)
	}
	if got := pair.tuned.Rejects("malformed", file[:parts[0]+20], lenientJP2); int(got.Offset) != parts[0]+20 {
		t.Errorf("with no whole packet, the offset is %d", got.Offset)
	}
}

func TestLenientJP2TakesCutConformanceFiles(t *testing.T) {
	pair := newTwins(t, jp2Decoder)
	// These have tile-parts of several tiles in turn, progression changes, EPH markers and packed packet headers.
	for _, name := range []string{"p0_02.j2k", "p0_03.j2k", "p0_10.j2k", "p1_05.j2k"} {
		file := fixture.Must(os.ReadFile(fixture.PublicFile(t, "jpeg2000-conformance/"+name)))
		if !pair.agree(t, file[:len(file)*3/4], lenientJP2, name) {
			t.Errorf("%s is rejected", name)
		}
	}
}

func TestLenientAndResizedJP2MatchesTheReference(t *testing.T) {
	pair, accepted := newTwins(t, jp2Decoder), 0
	for seed := range *jp2Rounds / 3 {
		r := rand.New(rand.NewPCG(uint64(seed), 1))
		m, coding := randomJP2Image(r), randomJP2Coding(r)
		coding.Markers = jp2Choice(r, 0, 0, 2, 4, 6)
		file, err := m.TryEncode(coding)
		if err != nil {
			continue
		}
		for try, file := range [][]byte{file, file[:r.IntN(len(file))], file[:r.IntN(len(file))], damageJP2(r, file), damageJP2(r, file)} {
			uniforms := qip.Uniforms{"lenient": "1", "width": jp2Choice(r, "0", "3", "12"), "reduce": jp2Choice(r, "0", "0", "1")}
			if pair.agree(t, file, uniforms, seed, try, m.Grid, coding) {
				accepted++
			}
		}
	}
	if t.Logf("%d files decoded", accepted); accepted < *jp2Rounds*2/3 {
		t.Error("that is too few")
	}
}
