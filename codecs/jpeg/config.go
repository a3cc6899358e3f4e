package jpeg

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"io"

	"rules_wasm_c/codecs/internal/pixels"
)

// DecodeConfig reads only the headers. The size is that of the upright image.
func DecodeConfig(r io.Reader) (image.Config, error) {
	width, height, err := readSize(bufio.NewReader(r))
	return pixels.Config("JPEG", width, height, err)
}

func readSize(r *bufio.Reader) (width, height uint32, err error) {
	const startOfScan, exif, firstTransposed = 0xda, 0xe1, 5
	if start, err := r.Peek(2); string(start) != "\xff\xd8" {
		return 0, 0, err
	}
	var orientation uint32
	for {
		marker, segment, err := nextSegment(r)
		switch {
		case err != nil:
			return 0, 0, err
		case marker == startOfScan && orientation >= firstTransposed:
			return height, width, nil
		case marker == startOfScan:
			return width, height, nil
		case marker == exif:
			orientation = cmp.Or(orientation, readOrientation(segment))
		case marker>>4 == 0xc && marker != 0xc4 && marker != 0xcc && len(segment) >= 5: // A frame, and no table.
			height, width = uint32(binary.BigEndian.Uint16(segment[1:])), uint32(binary.BigEndian.Uint16(segment[3:]))
		}
	}
}

// nextSegment skips stray bytes, as libjpeg does, and markers that have no segment.
func nextSegment(r *bufio.Reader) (marker byte, segment []byte, err error) {
	for before := byte(0); before != 0xff || marker == 0xff || marker <= 1 || (marker >= 0xd0 && marker <= 0xd8); {
		before = marker
		if marker, err = r.ReadByte(); err != nil {
			return 0, nil, err
		}
	}
	var size uint16
	if err := binary.Read(r, binary.BigEndian, &size); err != nil {
		return 0, nil, err
	}
	segment = make([]byte, max(size, 2)-2)
	_, err = io.ReadFull(r, segment)
	return marker, segment, err
}

// readOrientation returns 1 to 8, or 0 for none.
func readOrientation(segment []byte) uint32 {
	const entrySize, orientationTag, longType = 12, 0x112, 4
	if !bytes.HasPrefix(segment, []byte("Exif\x00")) || len(segment) < 14 {
		return 0
	}
	tiff, order := segment[6:], binary.ByteOrder(binary.LittleEndian)
	if tiff[0] == 'M' {
		order = binary.BigEndian
	}
	directory := tiff[min(order.Uint32(tiff[4:]), uint32(len(tiff)-2)):]
	for count, entry := order.Uint16(directory), directory[2:]; count > 0 && len(entry) >= entrySize; count, entry = count-1, entry[entrySize:] {
		if order.Uint16(entry) != orientationTag {
			continue
		}
		value := uint32(order.Uint16(entry[8:]))
		if order.Uint16(entry[2:]) == longType {
			value = order.Uint32(entry[8:])
		}
		if value <= 8 {
			return value
		}
		break
	}
	return 0
}
