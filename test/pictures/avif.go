package pictures

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// AVIFWith overwrites the start of what follows the first box of a type, or the first `nclx`.
func AVIFWith(file []byte, kind string, content any) []byte {
	file = slices.Clone(file)
	if _, err := binary.Encode(file[bytes.Index(file, []byte(kind))+len(kind):], binary.BigEndian, content); err != nil {
		panic(err)
	}
	return file
}
