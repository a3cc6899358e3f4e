package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"rules_wasm_c/test/fixture"
	"rules_wasm_c/tools/bench/internal/stats"
)

func interfacesTables(jobs []job, sets []imageSet) error {
	for _, set := range sets {
		for _, picture := range set.images {
			printHead(picture.Rect.Size(), "Job", "Module in wazero", "Stoppable", "Go: first, steady", "Go peer over ours", "wasmc: first, steady",
				"Module in Node", "JavaScript: first, steady", "With `into`", "Native twin")
			for _, j := range jobs {
				// The interfaces are timed at their defaults, and Go has one lossy WebP encoder.
				if !strings.HasSuffix(j.component, "opaque") {
					if err := j.on(picture, timeInterfaces); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}

// timeInterfaces prints the row of one job. A ratio in brackets is over the module's own time.
func timeInterfaces(t task) error {
	wasm, limit := fixture.Must(fixture.Target(t.component).Wasm.Path()), fmt.Sprint(*seconds)

	// With the tag, the peer runs its WebAssembly, and not the machine's libwebp.
	goTimes, err := timesFrom("go", "run", "-C", inWorkspace("tools/bench/goapi"), "-tags", "nodynamic", ".", t.component, wasm, t.path, limit)
	if err != nil {
		return err
	}
	jsTimes, err := timesFrom("node", inWorkspace("tools/bench/js_interface.js"), fixture.Path("package"), t.component, t.path, limit)
	if err != nil {
		return err
	}
	r, err := race(map[string]contender{
		inWazero: t.wazero(""), twin: t.program("-native", "-u"),
		"wasmc": t.process("env", "XDG_CACHE_HOME="+filepath.Dir(t.path), fixture.Path("wasmc"), "run", wasm),
	}, compare)
	if err != nil {
		return err
	}

	firstAndSteady := func(first, steady, module float64) string {
		return fmt.Sprintf("%s, %s (%.2f)", number(first), number(steady), steady/module)
	}
	over := func(time, other float64) string {
		if time == 0 {
			return ""
		}
		return fmt.Sprintf("%.2f", time/other)
	}
	alike := goTimes["steady"]
	if goTimes["alike"] > 0 {
		alike = goTimes["alike"]
	}
	printRow(t.name, number(goTimes["module"]), over(goTimes["stoppable"], goTimes["module"]), firstAndSteady(goTimes["first"], goTimes["steady"], goTimes["module"]),
		over(goTimes["peer"], alike), firstAndSteady(r["wasmc"].first.Milliseconds, stats.Median(r["wasmc"].steady), goTimes["module"]),
		number(jsTimes["module"]), firstAndSteady(jsTimes["first"], jsTimes["steady"], jsTimes["module"]), over(jsTimes["into"], jsTimes["module"]), results{r}.time(twin))
	return nil
}

// timesFrom runs a program that prints lists of milliseconds as JSON, and returns their medians.
func timesFrom(program string, arguments ...string) (map[string]float64, error) {
	command := exec.Command(program, arguments...)
	command.Stderr = os.Stderr
	printed, err := command.Output()
	if err != nil {
		return nil, err
	}
	var times map[string][]float64
	err = json.Unmarshal(printed, &times)
	medians := map[string]float64{}
	for name, each := range times {
		medians[name] = stats.Median(each)
	}
	return medians, err
}
