package pictures

import (
	"encoding/binary"
	"errors"
	"image"
	"image/color"
)

var le = binary.LittleEndian

// Decoded reads what a decoder component writes, and holds it to the promised layout.
func Decoded(file []byte) (picture *image.NRGBA, profile []byte, err error) {
	if len(file) < 58 || string(file[:2]) != "BM" {
		return nil, nil, errors.New("the output is no BMP")
	}
	get := func(at int) int { return int(int32(le.Uint32(file[at:]))) }
	offset, width, height := get(10), get(18), -get(22)
	end := offset + 4*width*height
	if get(2) != len(file) || offset != 14+get(14) || get(26) != 1|32<<16 || get(34) != end-offset || height < 1 || end > len(file) {
		return nil, nil, errors.New("the output's header does not describe a top-down 32-bit BMP of its length")
	}
	picture = Paint(width, height, func(x, y int) color.NRGBA {
		p := file[offset+4*(y*width+x):]
		return color.NRGBA{p[2], p[1], p[0], p[3]}
	})
	profile = file[end:]
	if picture.Opaque() && len(profile) == 0 {
		if offset != 54 || get(30) != 0 {
			return nil, nil, errors.New("an opaque image with no profile must have the 54-byte header")
		}
		return picture, nil, nil
	}
	if offset != 138 || get(30) != 3 || get(54) != 0xff0000 || get(58) != 0xff00 || get(62) != 0xff || le.Uint32(file[66:]) != 0xff000000 {
		return nil, nil, errors.New("the output must have a V5 header that declares its alpha")
	}
	if len(profile) > 0 && (string(file[70:74]) != "DEBM" || 14+get(126) != end || get(130) != len(profile)) {
		return nil, nil, errors.New("the output's header does not point to its profile")
	}
	return picture, profile, nil
}
