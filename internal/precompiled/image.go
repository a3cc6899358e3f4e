package precompiled

import (
	"encoding/binary"
	"errors"
	"slices"
)

// image is the file's content. The code lies first, where a mapping aligns it.
type image struct {
	code    []byte
	offsets []int // in code, of each function of the outline
	outline []byte
	machine fingerprint
}

type trailer struct {
	Code, Offsets, Outline uint32 // their lengths
	Machine                fingerprint
}

const offsetSize = 4

var errDamaged = errors.New("the file of machine code is damaged")

func (i *image) encode() []byte {
	var offsets []byte
	for _, offset := range i.offsets {
		offsets = binary.LittleEndian.AppendUint32(offsets, uint32(offset))
	}
	end, _ := binary.Append(nil, binary.LittleEndian, trailer{uint32(len(i.code)), uint32(len(i.offsets)), uint32(len(i.outline)), i.machine})
	return slices.Concat(i.code, offsets, i.outline, end)
}

// decodeImage returns views of data. It has no checksum, which would have to read every page.
func decodeImage(data []byte) (*image, error) {
	var end trailer
	size := max(len(data)-binary.Size(end), 0)
	_, err := binary.Decode(data[size:], binary.LittleEndian, &end)
	if err != nil || uint64(end.Code)+offsetSize*uint64(end.Offsets)+uint64(end.Outline) != uint64(size) {
		return nil, errDamaged
	}
	outline := size - int(end.Outline)
	decoded := &image{code: data[:end.Code], outline: data[outline:size], machine: end.Machine}
	for encoded := range slices.Chunk(data[end.Code:outline], offsetSize) {
		offset := binary.LittleEndian.Uint32(encoded)
		if offset >= end.Code {
			return nil, errDamaged
		}
		decoded.offsets = append(decoded.offsets, int(offset))
	}
	return decoded, nil
}
