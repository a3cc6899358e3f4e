package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"rules_wasm_c/test/fixture"
)

const interfacesHeader = `| Job | Module in wazero | With yields | Go: first, steady | Go peer over ours | wasmc: first, steady | Module in Node | JavaScript: first, steady | Native twin | Direct native |
| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |`

// timeInterfaces prints the row of one job. A ratio in brackets is over the module's own time.
func timeInterfaces(j job, inputFile string) error {
	if j.uniforms["quality"] == "75" || strings.HasSuffix(j.component, "opaque") {
		return nil // The interfaces are timed at their defaults, and Go has one lossy WebP encoder.
	}
	workspace, folder := os.Getenv("BUILD_WORKSPACE_DIRECTORY"), filepath.Dir(inputFile)
	wasm, count := fixture.Must(fixture.Target(j.component).Wasm.Path()), fmt.Sprint(*rounds)

	// With the tag, the peer runs its WebAssembly, and not the machine's libwebp.
	inGo, err := timesFrom("go", "run", "-C", filepath.Join(workspace, "tools/bench/goapi"), "-tags", "nodynamic", ".", j.component, wasm, inputFile, count)
	if err != nil {
		return err
	}
	inNode, err := timesFrom("node", filepath.Join(workspace, "tools/bench/js_interface.js"), fixture.Path("package"), j.component, inputFile, count)
	if err != nil {
		return err
	}

	processes := map[string][]string{
		"wasmc":  {"env", "XDG_CACHE_HOME=" + folder, fixture.Path("wasmc"), "run", wasm},
		"twin":   {fixture.Path(j.component + "-native")},
		"direct": {fixture.Path(j.component + ".oracle")},
	}
	first := timeProcess(processes["wasmc"], inputFile)
	times := map[string][]float64{}
	for range *rounds {
		for name, command := range processes {
			times[name] = append(times[name], timeProcess(command, inputFile))
		}
	}

	over := func(time, module float64) string { return fmt.Sprintf("%s (%.2f)", number(time), time/module) }
	module, peer := inGo["module_ms"], ""
	if inGo["peer_ms"] > 0 {
		peer = fmt.Sprintf("%.2f", inGo["peer_ms"]/cmp.Or(inGo["alike_ms"], inGo["steady_ms"]))
	}
	fmt.Println("|", strings.Join([]string{
		j.name, number(module), fmt.Sprintf("%.2f", inGo["yielding_ms"]/module), number(inGo["first_ms"]) + ", " + over(inGo["steady_ms"], module), peer,
		number(first) + ", " + over(median(times["wasmc"]), module),
		number(inNode["module_ms"]), number(inNode["first_ms"]) + ", " + over(inNode["steady_ms"], inNode["module_ms"]),
		fmt.Sprintf("%s (%.2f of direct)", milliseconds(times["twin"]), median(ratios(times["twin"], times["direct"]))), milliseconds(times["direct"]),
	}, " | "), "|")
	return nil
}

// timesFrom runs a program that prints milliseconds as JSON.
func timesFrom(program string, arguments ...string) (times map[string]float64, err error) {
	command := exec.Command(program, arguments...)
	command.Stderr = os.Stderr
	printed, err := command.Output()
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(printed, &times)
	return times, err
}

// timeProcess gives a program a file as its input, and discards its output.
func timeProcess(arguments []string, inputFile string) float64 {
	input := fixture.Must(os.Open(inputFile))
	defer input.Close()
	command := exec.Command(arguments[0], arguments[1:]...)
	command.Stdin, command.Stderr = input, os.Stderr
	start := time.Now()
	fixture.Must(0, command.Run())
	return time.Since(start).Seconds() * 1000
}
