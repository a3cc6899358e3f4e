package jp2

import (
	"image"
	"image/color"
	"math"

	"rules_wasm_c/test/pictures"
)

// Picture applies the manual's rules a pixel at a time. The planes must be the
// colours and then any alpha, and the first must be the finest.
func (m *Image) Picture() *image.NRGBA {
	first, colours := m.Planes[0], 3
	if m.Space == CMYK {
		colours = 4
	} else if len(m.Planes) < 3 {
		colours = 1
	}
	ycc := m.Space == SYCC || m.Space == EYCC || (colours == 3 && m.Planes[1].DX*m.Planes[1].DY > first.DX*first.DY)

	return pictures.Paint(int(first.Width), int(first.Height), func(x, y int) color.NRGBA {
		gridX, gridY := (divideUp(m.X0, first.DX)+int32(x))*first.DX, (divideUp(m.Y0, first.DY)+int32(y))*first.DY
		v := [5]float64{}
		v[colours] = 255
		for i, p := range m.Planes {
			half := float64(int64(1) << (p.Precision - 1))
			sample := half
			if len(p.Samples) > 0 {
				column := min(max(gridX/p.DX-divideUp(m.X0, p.DX), 0), p.Width-1)
				row := min(max(gridY/p.DY-divideUp(m.Y0, p.DY), 0), p.Height-1)
				sample = float64(p.Samples[row*p.Width+column]) + half*float64(p.Signed)
			}
			if ycc && (i == 1 || i == 2) {
				sample -= half
			}
			v[i] = sample * (255 / (2*half - 1))
		}
		if ycc {
			v[0], v[1], v[2] = v[0]+1.402*v[2], v[0]-0.344*v[1]-0.714*v[2], v[0]+1.772*v[1]
		}
		for i := range v {
			v[i] = math.Round(min(max(v[i], 0), 255))
		}
		alpha := v[colours]
		for i := 0; i < colours && len(m.Planes) > colours && m.Planes[colours].Alpha == 2; i++ {
			v[i] = min(math.Round(v[i]*255/max(alpha, 1)), 255*alpha, 255)
		}
		for i := 0; i < 3 && colours == 4; i++ {
			v[i] = math.Round((255 - v[i]) * (255 - v[3]) / 255)
		}
		if colours == 1 {
			v[1], v[2] = v[0], v[0]
		}
		return color.NRGBA{uint8(v[0]), uint8(v[1]), uint8(v[2]), uint8(alpha)}
	})
}

// ClipToSRGB turns unsigned planes of e-sRGB into 8-bit sRGB.
func (m *Image) ClipToSRGB() {
	for i := range m.Planes {
		p := &m.Planes[i]
		step := float64(int32(1) << (p.Precision - 9))
		for j, sample := range p.Samples {
			p.Samples[j] = int32(min(max(math.Round(float64(sample)/step-192), 0), 255))
		}
		p.Precision = 8
	}
}
