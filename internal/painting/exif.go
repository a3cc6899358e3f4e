package painting

import "encoding/binary"

// EXIF makes the TIFF data that states an orientation.
func EXIF(orientation uint16) []byte {
	entry := binary.BigEndian.AppendUint16([]byte("MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01"), orientation)
	return append(entry, 0, 0, 0, 0, 0, 0)
}
