package pictures

import (
	"image"
	"image/color"
)

// TaggedBMP is what a decoder writes for a file of that colour space.
func TaggedBMP(picture *image.NRGBA, space string, profile []byte) []byte {
	file := Form{Header: 124, Depth: 32, TopDown: true, Masks: BGRA, Profile: profile}.Encode(picture)
	if space != "RGB " {
		file[6] = 1
	}
	return file
}

// InksAsPixels follows components/sdk/inks.h. Both pictures have K in the place of alpha, and `inks` has 255 for solid ink.
func InksAsPixels(inks *image.NRGBA) *image.NRGBA {
	return Paint(inks.Rect.Dx(), inks.Rect.Dy(), func(x, y int) color.NRGBA {
		c := inks.NRGBAAt(x, y)
		under := func(ink uint8) uint8 { return uint8((int(^ink)*(32+(int(^c.A)*7+4)/8) + 127) / 255) }
		return color.NRGBA{under(c.R), under(c.G), under(c.B), ^c.A}
	})
}

// BMPOfInks is what a decoder writes for those inks and a CMYK profile.
func BMPOfInks(inks *image.NRGBA, profile []byte) []byte {
	file := TaggedBMP(InksAsPixels(inks), "CMYK", profile)
	clear(file[66:70])
	return file
}
