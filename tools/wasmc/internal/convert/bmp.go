package convert

import "encoding/binary"

// little reads four bytes of a file, or 0 past its end.
func little(file []byte, at int) uint32 {
	if at+4 > len(file) {
		return 0
	}
	return binary.LittleEndian.Uint32(file[at:])
}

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
