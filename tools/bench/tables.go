package main

import (
	"fmt"
	"image"
	"slices"

	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

func (j job) raceOn(images []*image.NRGBA, contenders func(task) map[string]contender) (all results, err error) {
	for _, picture := range images {
		err := j.on(picture, func(t task) error {
			r, err := race(contenders(t), compare)
			all = append(all, r)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

func speedTables(jobs []job, sets []imageSet) error {
	for index, set := range sets {
		printHead(set, "Job", "Node, ms", "Peer over ours", "wazero, ms", "Reference over ours", "wasm2c, ms", "Native over wasm2c", "First call, ms: ours, peer", "Peak MiB: ours, peer")
		var bars []bar
		for _, j := range jobs {
			if !set.images[0].Opaque() && !j.keepsAlpha {
				continue
			}
			rs, err := j.raceOn(set.images, func(t task) map[string]contender {
				return map[string]contender{
					inNode: t.node(false), peer: t.node(true), inWazero: t.wazero(""), reference: t.wazero(".reference"),
					twin: t.program("-native", "-u"), native: t.program(".oracle"),
				}
			})
			if err != nil {
				return err
			}
			b := bar{j, rs.ratio(peer, inNode), rs.ratio(reference, inWazero)}
			printRow(j.name, rs.time(inNode), b.inNode.String(), rs.time(inWazero), b.inWazero.String(), rs.time(twin), rs.ratio(native, twin).String(),
				rs.firstLaps(milliseconds, inNode, peer), rs.firstLaps(grownMiB, inNode, peer))
			bars = append(bars, b)
		}
		if index == 0 && *chart != "" {
			if err := drawChart(asTyped(*chart), bars); err != nil {
				return err
			}
		}
	}
	return nil
}

// growthTable uses a generated scene, since that is alike all over and at any size.
func growthTable(jobs []job, _ []imageSet) error {
	head := []string{"Job"}
	var scenes []*image.NRGBA
	for _, side := range []int{1000, 2000, 5000} {
		head, scenes = append(head, fmt.Sprint(side*side/1e6, " MP")), append(scenes, pictures.Scene(side, side))
	}
	printHead("Milliseconds a megapixel in Node, and peak MiB", head...)
	for _, j := range jobs {
		row := []string{j.name}
		for _, scene := range scenes {
			err := j.on(scene, func(t task) error {
				c := t.node(false)
				defer c.stop()
				grown, best := c.run().GrownMiB, c.run().Milliseconds
				for spent := best; spent < *seconds*1000/3; spent += best {
					best = min(best, c.run().Milliseconds)
				}
				row = append(row, fmt.Sprintf("%s, %.0f", number(best*4e6/float64(len(scene.Pix))), grown))
				return nil
			})
			if err != nil {
				return err
			}
		}
		printRow(row...)
	}
	return nil
}

func variantsTable(jobs []job, sets []imageSet) error {
	printHead(sets[0], "Job", "Variant", "Its time over ours, in wazero", "Its size over ours")
	for _, j := range slices.DeleteFunc(slices.Clone(jobs), func(j job) bool { return j.variant == "" }) {
		rs, err := j.raceOn(sets[0].images, func(t task) map[string]contender {
			return map[string]contender{inWazero: t.wazero(""), j.variant: t.wazero("." + j.variant)}
		})
		if err != nil {
			return err
		}
		size := func(name string) float64 { return float64(len(fixture.Module(name).Shipped)) }
		printRow(j.name, j.variant, rs.ratio(j.variant, inWazero).String(), fmt.Sprintf("%.3f", size(j.component+"."+j.variant)/size(j.component)))
	}
	return nil
}
