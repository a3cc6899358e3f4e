package pictures

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
)

// ColourProfile is a valid ICC profile, with a model in floating point of what it means.
type ColourProfile struct {
	Bytes  []byte
	Space  string // "RGB ", "GRAY" or "CMYK"
	IsSRGB bool   // whether it changes no colour
	// How Chromium departs from the ICC standard for this profile, if it does.
	Chromium string
	xyz      func(samples []float64) iccVector
}

const (
	chromiumLab   = "it takes 16-bit Lab to end at 0xffff, so white is (252,254,255), and colours at the edge of sRGB differ more"
	chromiumBlack = "it first mixes K into C, M and Y"
)

// Shows returns a colour in sRGB. It takes as many samples as the space has, and for CMYK 255 is solid ink.
func (p ColourProfile) Shows(samples ...uint8) color.NRGBA {
	var fractions []float64
	for _, sample := range samples[:iccChannels[p.Space]] {
		fractions = append(fractions, float64(sample)/255)
	}
	var shown [3]uint8
	for i, light := range iccToSRGB.apply(p.xyz(fractions)) {
		light = min(max(light, 0), 1)
		if shown[i] = uint8(255*12.92*light + 0.5); light > 0.0031308 {
			shown[i] = uint8(255*(1.055*math.Pow(light, 1/2.4)-0.055) + 0.5)
		}
	}
	return color.NRGBA{shown[0], shown[1], shown[2], 255}
}

// InSRGB converts a picture with an RGB or gray profile.
func (p ColourProfile) InSRGB(picture *image.NRGBA) *image.NRGBA {
	return Paint(picture.Rect.Dx(), picture.Rect.Dy(), func(x, y int) color.NRGBA {
		c := picture.NRGBAAt(x, y)
		shown := p.Shows(c.R, c.G, c.B)
		shown.A = c.A
		return shown
	})
}

// ColourProfiles returns a profile of each kind that files have, by name.
func ColourProfiles() map[string]ColourProfile {
	srgbCurve := iccParametric(2.4, 1/1.055, 0.055/1.055, 1/12.92, 0.04045)
	gamma := func(g float64) func(float64) float64 { return func(v float64) float64 { return math.Pow(v, g) } }
	same := func(p ColourProfile) ColourProfile { p.IsSRGB = true; return p }
	unlike := func(how string, p ColourProfile) ColourProfile { p.Chromium = how; return p }
	straight := iccTable(2, gamma(1))
	// Each of these has the colorants as its maker rounded them.
	gimp := iccMatrix{{0.43604, 0.38511, 0.14305}, {0.22249, 0.71690, 0.06061}, {0.01392, 0.09706, 0.71391}}
	colord := iccMatrix{{0.43585, 0.38533, 0.14302}, {0.22238, 0.71704, 0.06059}, {0.01392, 0.09714, 0.71384}}
	lindbloom := iccMatrix{{0.4360747, 0.3850649, 0.1430804}, {0.2225045, 0.7168786, 0.0606169}, {0.0139322, 0.0971045, 0.7141733}}
	p3 := iccMatrix{{0.51512, 0.29198, 0.15710}, {0.24120, 0.69225, 0.06657}, {-0.00105, 0.04189, 0.78407}}
	adobe := iccMatrix{{0.60974, 0.20528, 0.14919}, {0.31111, 0.62567, 0.06322}, {0.01947, 0.06087, 0.74457}}
	proPhoto := iccMatrix{{0.79767, 0.13519, 0.03134}, {0.28804, 0.71188, 0.00009}, {0, 0, 0.82491}}
	scanner := func(s []float64) iccVector {
		return adobe.apply(iccVector{s[0] * s[0], s[1] * (0.9*s[1] + 0.1*s[0]), s[2] * s[2]})
	}
	return map[string]ColourProfile{
		"srgb-1024-entries":     same(iccOfMatrix(2, iccFromSRGB, iccTable(1024, srgbCurve.at))),
		"srgb-26-entries":       same(iccOfMatrix(2, iccFromSRGB, iccTable(26, srgbCurve.at))),
		"srgb-parametric":       same(iccOfMatrix(4, gimp, srgbCurve)),
		"srgb-seven-parameters": same(iccOfMatrix(4, iccFromSRGB, iccParametric(2.4, 1/1.055, 0.055/1.055, 1/12.92, 0.04045, 0, 0))),
		"srgb-other-rounding":   same(iccOfMatrix(2, lindbloom, iccTable(256, srgbCurve.at))),
		"srgb-colord":           same(iccOfMatrix(4, colord, srgbCurve)),
		"gray-srgb":             same(iccOfGray(srgbCurve)),

		"display-p3":        iccOfMatrix(4, p3, srgbCurve),
		"adobe-rgb":         iccOfMatrix(2, adobe, iccGamma(563)),
		"prophoto":          iccOfMatrix(4, proPhoto, iccParametric(1.8)),
		"srgb-gamma-2.2":    iccOfMatrix(2, iccFromSRGB, iccGamma(563)),
		"srgb-linear":       iccOfMatrix(4, iccFromSRGB, iccCurve{iccBytes("curv", 0, 0), gamma(1)}),
		"srgb-dimmer-blue":  iccOfMatrix(2, iccFromSRGB, srgbCurve, srgbCurve, iccTable(1024, func(v float64) float64 { return 0.97 * srgbCurve.at(v) })),
		"three-tables":      unlike("a few colours are up to 6 levels off", iccOfMatrix(2, p3, iccTable(256, gamma(2)), iccTable(129, gamma(2.2)), iccTable(4096, gamma(2.4)))),
		"rgb-lut16-lab":     unlike(chromiumLab, iccOfLut("RGB ", "Lab ", 2, 9, iccTable(64, gamma(1.1)), scanner)),
		"rgb-lut16-xyz":     unlike("it halves the light", iccOfLut("RGB ", "XYZ ", 2, 9, iccTable(64, gamma(1.1)), scanner)),
		"rgb-lut-v4":        iccOfStages(p3, srgbCurve),
		"gray-gamma-1.8":    iccOfGray(iccGamma(461)),
		"gray-dot-gain":     iccOfGray(iccTable(256, func(v float64) float64 { return v * (0.2 + 0.8*v) })),
		"gray-lab":          unlike("it ignores the profile", iccOfLightness(iccGamma(320))),
		"gray-lut":          unlike(chromiumLab, iccOfLut("GRAY", "Lab ", 2, 17, straight, func(s []float64) iccVector { return iccFromSRGB.apply(iccVector{s[0], s[0], 0.8 * s[0]}) })),
		"cmyk-lut16":        unlike(chromiumBlack+", and "+chromiumLab, iccOfLut("CMYK", "Lab ", 2, 5, iccTable(64, gamma(0.9)), iccPrinted)),
		"cmyk-lut8":         unlike(chromiumBlack, iccOfLut("CMYK", "Lab ", 1, 5, iccTable(256, gamma(1)), iccPrinted)),
		"cmyk-only-corners": unlike(chromiumBlack+", and "+chromiumLab, iccOfLut("CMYK", "Lab ", 2, 2, straight, iccPrinted)),
	}
}

// WithTag returns the profile's bytes with one more tag, which comes first.
func (p ColourProfile) WithTag(name string, data []byte) []byte {
	count := binary.BigEndian.Uint32(p.Bytes[128:])
	file := slices.Concat(p.Bytes[:128], iccBytes(int(count+1), name, len(p.Bytes)+12, len(data)), p.Bytes[132:], iccPadded(data))
	for i := range count {
		offset := file[148+12*i:]
		binary.BigEndian.PutUint32(offset, binary.BigEndian.Uint32(offset)+12)
	}
	binary.BigEndian.PutUint32(file, uint32(len(file)))
	return file
}

type (
	iccVector [3]float64
	iccMatrix [3]iccVector
	iccCurve  struct {
		tag []byte
		at  func(float64) float64
	}
)

var (
	iccChannels = map[string]int{"GRAY": 1, "RGB ": 3, "CMYK": 4}
	iccD50      = iccVector{0.9642, 1, 0.8249}
	iccFromSRGB = iccMatrix{{0.436066, 0.385147, 0.143066}, {0.222488, 0.716873, 0.060608}, {0.013916, 0.097076, 0.714096}}
	iccToSRGB   = iccFromSRGB.inverse()
)

func (m iccMatrix) apply(v iccVector) (product iccVector) {
	for i, row := range m {
		product[i] = row[0]*v[0] + row[1]*v[1] + row[2]*v[2]
	}
	return product
}

func (m iccMatrix) inverse() (inverse iccMatrix) {
	cofactor := func(i, j int) float64 {
		return m[(i+1)%3][(j+1)%3]*m[(i+2)%3][(j+2)%3] - m[(i+1)%3][(j+2)%3]*m[(i+2)%3][(j+1)%3]
	}
	for i := range 9 {
		inverse[i%3][i/3] = cofactor(i/3, i%3) / (m[0][0]*cofactor(0, 0) + m[0][1]*cofactor(0, 1) + m[0][2]*cofactor(0, 2))
	}
	return inverse
}

// iccBytes writes an int in four bytes, a float64 in fixed point, and anything else as it is.
func iccBytes(values ...any) (out []byte) {
	for _, value := range values {
		switch v := value.(type) {
		case string:
			value = []byte(v)
		case int:
			value = int32(v)
		case float64:
			value = int32(math.Round(v * 65536))
		}
		var err error
		if out, err = binary.Append(out, binary.BigEndian, value); err != nil {
			panic(err)
		}
	}
	return out
}

func iccPadded(data []byte) []byte { return slices.Concat(data, make([]byte, -len(data)&3)) }

func iccXYZ(x, y, z float64) []byte { return iccBytes("XYZ ", 0, x, y, z) }

// Tags with the same bytes share them.
func iccFile(version byte, space, connection string, tags map[string][]byte) []byte {
	tags["wtpt"] = iccXYZ(iccD50[0], iccD50[1], iccD50[2])
	tags["desc"], tags["cprt"] = iccBytes("desc", 0, 5, "Test\x00", make([]byte, 78)), iccBytes("text", 0, "None\x00")
	if version == 4 {
		tags["desc"] = iccBytes("mluc", 0, 1, 12, "enUS", 8, 28, "\x00T\x00e\x00s\x00t")
		tags["cprt"] = tags["desc"]
	}
	var table, data []byte
	start := 132 + 12*len(tags)
	for _, name := range slices.Sorted(maps.Keys(tags)) {
		if !bytes.Contains(data, tags[name]) {
			data = append(data, iccPadded(tags[name])...)
		}
		table = append(table, iccBytes(name, start+bytes.Index(data, tags[name]), len(tags[name]))...)
	}
	class := map[bool]string{false: "mntr", true: "prtr"}[space == "CMYK"]
	return iccBytes(start+len(data), 0, int(version)<<24, class, space, connection, []uint16{2026, 1, 1, 0, 0, 0}, "acsp", make([]byte, 28),
		tags["wtpt"][8:], make([]byte, 48), len(tags), table, data)
}

// iccGamma takes its exponent in 256ths.
func iccGamma(exponent uint16) iccCurve {
	return iccCurve{iccBytes("curv", 0, 1, exponent), func(v float64) float64 { return math.Pow(v, float64(exponent)/256) }}
}

// iccParametric takes 1, 5 or 7 parameters.
func iccParametric(parameters ...float64) iccCurve {
	tag := iccBytes("para", 0, map[int]int{1: 0, 5: 3, 7: 4}[len(parameters)]<<16)
	p := [7]float64{1: 1}
	for i, parameter := range parameters {
		tag, p[i] = append(tag, iccBytes(parameter)...), parameter
	}
	return iccCurve{tag, func(v float64) float64 {
		if v < p[4] {
			return p[3]*v + p[6]
		}
		return math.Pow(p[1]*v+p[2], p[0]) + p[5]
	}}
}

func iccWord(v float64) uint16 { return uint16(min(max(v, 0), 1)*65535 + 0.5) }

func iccTable(entries int, at func(float64) float64) iccCurve {
	grid := iccSampled(1, entries, 2, func(s []float64) []float64 { return []float64{at(s[0])} })
	return iccCurve{iccBytes("curv", 0, entries, grid.bytes), func(v float64) float64 { return grid.at([]float64{v})[0] }}
}

// iccGrid has values at evenly spaced points, and is linear along each axis between them.
type iccGrid struct {
	side   int
	points [][]float64
	bytes  []byte
}

func iccSampled(axes, side, valueSize int, at func([]float64) []float64) iccGrid {
	grid := iccGrid{side: side}
	for index := range int(math.Pow(float64(side), float64(axes))) {
		place := make([]float64, axes)
		for axis := axes - 1; axis >= 0; axis, index = axis-1, index/side {
			place[axis] = float64(index%side) / float64(side-1)
		}
		point := at(place)
		for i, value := range point {
			word := iccWord(value)
			if valueSize == 1 {
				word = uint16((int(word) + 128) / 257 * 257)
			}
			point[i], grid.bytes = float64(word)/65535, append(grid.bytes, []byte{byte(word >> 8), byte(word)}[:valueSize]...)
		}
		grid.points = append(grid.points, point)
	}
	return grid
}

func (g iccGrid) at(place []float64) []float64 {
	if len(place) == 0 {
		return slices.Clone(g.points[0])
	}
	position, span := place[0]*float64(g.side-1), len(g.points)/g.side
	cell := min(int(position), g.side-2)
	slab := func(i int) []float64 { return iccGrid{side: g.side, points: g.points[i*span:][:span]}.at(place[1:]) }
	values := slab(cell)
	for i, next := range slab(cell + 1) {
		values[i] += (next - values[i]) * (position - float64(cell))
	}
	return values
}

func iccOfMatrix(version byte, colorants iccMatrix, curves ...iccCurve) ColourProfile {
	curves = slices.Repeat(curves, 3)
	tags := map[string][]byte{}
	for i, channel := range []string{"r", "g", "b"} {
		tags[channel+"XYZ"], tags[channel+"TRC"] = iccXYZ(colorants[0][i], colorants[1][i], colorants[2][i]), curves[i].tag
	}
	return ColourProfile{Bytes: iccFile(version, "RGB ", "XYZ ", tags), Space: "RGB ", xyz: func(s []float64) iccVector {
		return colorants.apply(iccVector{curves[0].at(s[0]), curves[1].at(s[1]), curves[2].at(s[2])})
	}}
}

func iccOfGray(curve iccCurve) ColourProfile {
	return ColourProfile{Bytes: iccFile(2, "GRAY", "XYZ ", map[string][]byte{"kTRC": curve.tag}), Space: "GRAY", xyz: func(s []float64) iccVector {
		light := curve.at(s[0])
		return iccVector{iccD50[0] * light, light, iccD50[2] * light}
	}}
}

func iccOfLightness(curve iccCurve) ColourProfile {
	return ColourProfile{Bytes: iccFile(2, "GRAY", "Lab ", map[string][]byte{"kTRC": curve.tag}), Space: "GRAY", xyz: func(s []float64) iccVector {
		return iccFromLab(100*curve.at(s[0]), 0, 0)
	}}
}

func iccFromLab(l, a, b float64) (xyz iccVector) {
	y := (l + 16) / 116
	for i, root := range (iccVector{y + a/500, y, y - b/200}) {
		if xyz[i] = iccD50[i] * root * root * root; root < 6.0/29 {
			xyz[i] = iccD50[i] * (root - 4.0/29) * 108 / 841
		}
	}
	return xyz
}

func iccToLab(xyz iccVector) (l, a, b float64) {
	var roots iccVector
	for i := range roots {
		if roots[i] = math.Cbrt(xyz[i] / iccD50[i]); roots[i] < 6.0/29 {
			roots[i] = xyz[i]/iccD50[i]*841/108 + 4.0/29
		}
	}
	return 116*roots[1] - 16, 500 * (roots[0] - roots[1]), 200 * (roots[1] - roots[2])
}

// The largest XYZ that a lookup table can hold.
const iccMostXYZ = 65535.0 / 32768

// iccOfLut makes a version 2 lookup table, whose values have 1 or 2 bytes.
func iccOfLut(space, connection string, valueSize, side int, input iccCurve, meaning func([]float64) iccVector) ColourProfile {
	// In 16 bits, Lab ends at 0xff00.
	scale := map[int]float64{1: 1, 2: 65280.0 / 65535}[valueSize]
	grid := iccSampled(iccChannels[space], side, valueSize, func(s []float64) []float64 {
		xyz := meaning(s)
		if connection == "XYZ " {
			return []float64{xyz[0] / iccMostXYZ, xyz[1] / iccMostXYZ, xyz[2] / iccMostXYZ}
		}
		l, a, b := iccToLab(xyz)
		return []float64{scale * l / 100, scale * (a + 128) / 255, scale * (b + 128) / 255}
	})
	kind, counts, before, after := "mft2", []uint16{uint16(len(input.tag)-12) / 2, 2}, input.tag[12:], []byte{0, 0, 255, 255}
	if valueSize == 1 {
		after = iccSampled(1, 256, 1, func(s []float64) []float64 { return s }).bytes
		kind, counts, before = "mft1", nil, after
	}
	tag := iccBytes(kind, 0, []byte{byte(iccChannels[space]), 3, byte(side), 0}, 1.0, 0, 0, 0, 1.0, 0, 0, 0, 1.0, counts,
		bytes.Repeat(before, iccChannels[space]), grid.bytes, bytes.Repeat(after, 3))
	return ColourProfile{Bytes: iccFile(2, space, connection, map[string][]byte{"A2B0": tag}), Space: space, xyz: func(s []float64) iccVector {
		for i := range s {
			s[i] = input.at(s[i])
		}
		v := grid.at(s)
		if connection == "XYZ " {
			return iccVector{v[0] * iccMostXYZ, v[1] * iccMostXYZ, v[2] * iccMostXYZ}
		}
		return iccFromLab(100*v[0]/scale, 255*v[1]/scale-128, 255*v[2]/scale-128)
	}}
}

// iccOfStages makes a version 4 lookup table with all five stages, beside the curves and colorants of sRGB, which it overrules.
func iccOfStages(colorants iccMatrix, middle iccCurve) ColourProfile {
	first, last, lift := iccParametric(0.9), iccTable(9, func(v float64) float64 { return v }), 0.001
	grid := iccSampled(3, 3, 2, func(s []float64) []float64 { return []float64{s[0], s[1] * (0.9 + 0.1*s[2]), s[2]} })
	var matrix []byte
	for i := range 9 {
		matrix = append(matrix, iccBytes(colorants[i/3][i%3]/iccMostXYZ)...)
	}
	three := func(curve iccCurve) []byte { return bytes.Repeat(iccPadded(curve.tag), 3) }
	tag, data := iccBytes("mAB ", 0, []byte{3, 3, 0, 0}), []byte{}
	for _, stage := range [][]byte{three(last), iccBytes(matrix, lift, lift, lift), three(middle), iccBytes([16]byte{3, 3, 3}, 2<<24, grid.bytes), three(first)} {
		tag, data = append(tag, iccBytes(32+len(data))...), append(data, iccPadded(stage)...)
	}
	overruled := iccOfMatrix(4, iccFromSRGB, middle)
	return ColourProfile{Bytes: overruled.WithTag("A2B0", append(tag, data...)), Space: "RGB ", xyz: func(s []float64) iccVector {
		v := grid.at([]float64{first.at(s[0]), first.at(s[1]), first.at(s[2])})
		xyz := colorants.apply(iccVector{middle.at(v[0]), middle.at(v[1]), middle.at(v[2])})
		for i := range xyz {
			xyz[i] = last.at(xyz[i]/iccMostXYZ+lift) * iccMostXYZ
		}
		return xyz
	}}
}

// iccPrinted is a simple press, whose cyan lies outside sRGB and whose black is not quite black.
func iccPrinted(inks []float64) iccVector {
	xyz := iccD50
	for ink, passed := range []iccVector{{0.17, 0.25, 0.64}, {0.37, 0.19, 0.19}, {0.8, 0.84, 0.09}, {0.02, 0.02, 0.02}} {
		for i := range xyz {
			share := 1 - inks[ink]*(1-math.Sqrt(passed[i]))
			xyz[i] *= share * share
		}
	}
	return xyz
}
