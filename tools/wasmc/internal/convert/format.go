package convert

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// format is a kind of image file.
type format struct {
	name       string
	extensions []string       // the first is for the files that we name
	signature  *regexp.Regexp // of the first bytes, in hex
	decoder    string         // empty for BMP, which passes between the codecs
	// sides reads the start of a file. It gives 0 where that does not say.
	sides func(head []byte) (width, height uint32)
}

var (
	bmp  = &format{"BMP", []string{"bmp", "dib"}, regexp.MustCompile(`^424d.{26}000000`), "", bmpSides}
	jpeg = &format{"JPEG", []string{"jpg", "jpeg", "jpe", "jfif"}, regexp.MustCompile(`^ffd8ff`), "jpeg-to-bmp-bgra32", jpegSides}
	webp = &format{"WebP", []string{"webp"}, regexp.MustCompile(`^52494646.{8}57454250`), "webp-to-bmp-bgra32", webpSides}
	png  = &format{"PNG", []string{"png"}, regexp.MustCompile(`^89504e470d0a1a0a`), "png-to-bmp-bgra32", pngSides}
	jp2  = &format{"JPEG 2000", []string{"jp2", "j2k", "j2c", "jpc", "jph", "jhc"}, regexp.MustCompile(`^(0000000c6a5020200d0a870a|ff4fff51)`), "jp2-to-bmp-bgra32", jp2Sides}

	formats = []*format{bmp, jpeg, webp, png, jp2}
)

// signatureSize is enough of a file for formatOf.
const signatureSize = 18

// formatOf returns nil for content that is of none.
func formatOf(head []byte) *format {
	start := hex.EncodeToString(head[:min(len(head), signatureSize)])
	return findFormat(func(f *format) bool { return f.signature.MatchString(start) })
}

func formatNamed(extension string) *format {
	return findFormat(func(f *format) bool { return slices.Contains(f.extensions, strings.ToLower(extension)) })
}

func findFormat(matches func(*format) bool) *format {
	if index := slices.IndexFunc(formats, matches); index >= 0 {
		return formats[index]
	}
	return nil
}

func extension(path string) string { return strings.TrimPrefix(filepath.Ext(path), ".") }

// field is four bytes of a file, or zeros past its end.
func field(file []byte, at int) []byte {
	if at < 0 || at+4 > len(file) {
		return make([]byte, 4)
	}
	return file[at : at+4]
}

func little(file []byte, at int) uint32 { return binary.LittleEndian.Uint32(field(file, at)) }

func big(file []byte, at int) uint32 { return binary.BigEndian.Uint32(field(file, at)) }

const (
	bmpPixelOffsetAt = 10
	bmpHeaderAt      = 14
	bmpCoreHeader    = 12
	bmpInfoHeader    = 40
)

func bmpSides(head []byte) (width, height uint32) {
	if little(head, bmpHeaderAt) == bmpCoreHeader {
		return little(head, 18) & 0xffff, little(head, 18) >> 16
	}
	signed := int32(little(head, 22))
	return little(head, 18), uint32(max(signed, -signed))
}

// bmpIsOpaque says yes only where that is plain to see.
func bmpIsOpaque(file []byte) bool {
	const rgb, bitFields, alphaByte = 0, 3, 0xff000000
	header, depth, compression := little(file, bmpHeaderAt), little(file, 28)&0xffff, little(file, 30)
	if header == bmpCoreHeader || (depth != 16 && depth != 32) {
		return true
	}
	width, height := bmpSides(file)
	start, count := uint64(little(file, bmpPixelOffsetAt)), uint64(width)*uint64(height)
	alphaIsFourth := compression == rgb || (compression == bitFields && header > bmpInfoHeader && little(file, 66) == alphaByte)
	if depth != 32 || !alphaIsFourth || count > uint64(len(file)) || start+4*count > uint64(len(file)) {
		return false
	}
	for at := start + 3; at < start+4*count; at += 4 {
		if file[at] != 255 {
			return false
		}
	}
	return true
}

func pngSides(head []byte) (width, height uint32) { return big(head, 16), big(head, 20) }

func jpegSides(head []byte) (width, height uint32) {
	for at := 2; at+4 <= len(head) && head[at] == 0xff; at += 2 + int(big(head, at)&0xffff) {
		// Of the markers C0 to CF, all but three start a frame.
		if marker := head[at+1]; marker&0xf0 == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc {
			return big(head, at+5) & 0xffff, big(head, at+5) >> 16
		}
	}
	return 0, 0
}

func webpSides(head []byte) (width, height uint32) {
	switch string(field(head, 12)) {
	case "VP8 ":
		return little(head, 26) & 0x3fff, little(head, 26) >> 16 & 0x3fff
	case "VP8L":
		return little(head, 21)&0x3fff + 1, little(head, 21)>>14&0x3fff + 1
	case "VP8X":
		return little(head, 24)&0xffffff + 1, little(head, 26)>>8 + 1
	}
	return 0, 0
}

func jp2Sides(head []byte) (width, height uint32) {
	at := bytes.Index(head, []byte("\xff\x4f\xff\x51"))
	if at < 0 {
		return 0, 0
	}
	return big(head, at+8) - big(head, at+16), big(head, at+12) - big(head, at+20)
}
