package main

import (
	"fmt"
	"html"

	"rules_wasm_c/internal/atomicfile"
)

// bar is one job's two ratios.
type bar struct {
	job
	inNode, inWazero ratio
}

func drawChart(path string, bars []bar) error {
	const left, width, top, rowHeight, thickness = 190, 520, 50, 36, 13
	const nodeColour, wazeroColour = "#2166ac", "#e08214"
	most := 2.0
	for _, b := range bars {
		most = max(most, b.inNode.mean, b.inWazero.mean)
	}
	x := func(value float64) float64 { return left + width*value/most }
	bottom := top + rowHeight*len(bars)

	var svg []byte
	add := func(format string, values ...any) { svg = fmt.Appendf(svg, format+"\n", values...) }
	add(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="13">`, left+width+50, bottom+24)
	add(`<rect width="100%%" height="100%%" fill="white"/>`)
	add(`<text x="%d" y="18" fill="%s">Times as fast as the npm peer, in Node</text>`, left, nodeColour)
	add(`<text x="%d" y="36" fill="%s">Times as fast as the reference recipe, in wazero</text>`, left, wazeroColour)
	for step := 0.0; step <= most; step++ {
		add(`<path d="M%.1f %dV%d" stroke="#ccc"/><text x="%.1[1]f" y="%[4]d" text-anchor="middle">%[5]g</text>`, x(step), top, bottom, bottom+16, step)
	}
	for row, b := range bars {
		y := top + rowHeight*row + 4
		add(`<text x="%d" y="%d" text-anchor="end">%s</text>`, left-8, y+thickness+4, html.EscapeString(b.name))
		for i, value := range []float64{b.inNode.mean, b.inWazero.mean} {
			add(`<rect x="%d" y="%d" width="%.1f" height="%d" fill="%s"/>`, left, y+i*thickness, x(value)-left, thickness-1, [...]string{nodeColour, wazeroColour}[i])
			add(`<text x="%.1f" y="%d" font-size="11">%.1f</text>`, x(value)+5, y+i*thickness+10, value)
		}
	}
	add(`</svg>`)
	return atomicfile.Replace(path, svg)
}
