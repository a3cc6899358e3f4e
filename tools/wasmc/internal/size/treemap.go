package size

import (
	"bytes"
	"cmp"
	_ "embed"
	"html/template"
	"path/filepath"
	"slices"

	"rules_wasm_c/tools/wasmc/internal/cli"
)

//go:embed treemap.html
var treemapPage string

// box is a place in its parent, in percent.
type box struct{ Left, Top, Width, Height float64 }

type tile struct {
	part
	box
	Hue   int
	Tiles []tile
}

// The shape of the page's map.
const mapWidth, mapHeight = 16, 9

func writeTreemap(b *build, path string) error {
	if err := cli.CheckOutputs(b.paths, path); err != nil {
		return err
	}
	s := b.sizes()
	members := map[string][]part{}
	for _, function := range s.Functions {
		group := cmp.Or(function.Library, "Functions")
		members[group] = append(members[group], function)
	}
	others := slices.Clone(s.Sections)
	for i := range others {
		if others[i].Name == "code" {
			others[i] = part{Name: "framing of the code", Bytes: others[i].Bytes - total(s.Functions)}
		}
	}
	members["Other sections"] = largestFirst(others)

	var groups []part
	for name, parts := range members {
		groups = append(groups, part{Name: name, Bytes: total(parts)})
	}
	tiles := layOut(largestFirst(groups), mapWidth, mapHeight)
	for i, t := range tiles {
		tiles[i].Hue = (210 + 137*i) % 360
		tiles[i].Tiles = layOut(members[t.Name], t.Width*mapWidth, t.Height*mapHeight)
	}

	var page bytes.Buffer
	err := template.Must(template.New("").Funcs(template.FuncMap{"count": cli.Count[int]}).Parse(treemapPage)).
		Execute(&page, map[string]any{"Name": filepath.Base(s.Path), "Sizes": s, "Tiles": tiles})
	if err != nil {
		return err
	}
	return cli.Write(path, page.Bytes())
}

// layOut fills a rectangle with parts, largest first, in strips along its shorter
// side. A strip takes parts for as long as that makes its worst tile squarer.
func layOut(parts []part, width, height float64) (tiles []tile) {
	parts = slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return p.Bytes <= 0 })
	areaOfByte := width * height / float64(total(parts))
	free := box{0, 0, width, height}
	for len(parts) > 0 {
		side := min(free.Width, free.Height)
		thickness := func(count int) float64 { return float64(total(parts[:count])) * areaOfByte / side }
		length := func(p part, across float64) float64 { return float64(p.Bytes) * areaOfByte / across }
		worstShape := func(count int) float64 {
			across := thickness(count)
			return max(length(parts[0], across)/across, across/length(parts[count-1], across))
		}
		count := 1
		for count < len(parts) && worstShape(count+1) <= worstShape(count) {
			count++
		}
		across, along, upright := thickness(count), 0.0, free.Width >= free.Height
		for _, p := range parts[:count] {
			b := box{free.Left + along, free.Top, length(p, across), across}
			if upright {
				b = box{free.Left, free.Top + along, across, length(p, across)}
			}
			along += length(p, across)
			tiles = append(tiles, tile{part: p, box: box{100 * b.Left / width, 100 * b.Top / height, 100 * b.Width / width, 100 * b.Height / height}})
		}
		if upright {
			free.Left, free.Width = free.Left+across, free.Width-across
		} else {
			free.Top, free.Height = free.Top+across, free.Height-across
		}
		parts = parts[count:]
	}
	return tiles
}
