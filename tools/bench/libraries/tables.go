package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"rules_wasm_c/test/fixture"
	"rules_wasm_c/tools/bench/internal/stats"
)

// The contenders.
const (
	goEngine = "Go engine"
	wazero   = "wazero"
	goPeer   = "Go peer"
	ncruces  = "ncruces"
	node     = "Node"
	nodePeer = "Node peer"
)

// Each column is the time of the first over that of the second.
var columns = [][2]string{{wazero, goEngine}, {goPeer, goEngine}, {ncruces, goEngine}, {nodePeer, node}}

type library struct {
	name           string
	sized, scripts []string
	peers          []string
}

var libraries = []library{
	{"lz4", []string{"compress", "decompress"}, nil, []string{goPeer}},
	{"zstd", []string{"compress", "decompress"}, nil, []string{goPeer}},
	{"pcre2", []string{"replace"}, nil, nil},
	{"expat", []string{"parse"}, nil, nil},
	{"lua", []string{"lines"}, []string{"calls", "objects", "sieve", "words"}, []string{goPeer, node, nodePeer}},
	{"sqlite", []string{"rows"}, []string{"group", "join", "search", "window"}, []string{goPeer, ncruces, node, nodePeer}},
}

var sizeNames = map[int]string{100: "100 B", 10_000: "10 KB", 1_000_000: "1 MB", 100_000_000: "100 MB"}

func (l library) tasks() (tasks []task) {
	for _, job := range l.sized {
		for _, size := range slices.Sorted(maps.Keys(sizeNames)) {
			if size <= *largest {
				tasks = append(tasks, task{l.name + "-" + job, size, max(roundSize/size, 1)})
			}
		}
	}
	for _, job := range l.scripts {
		tasks = append(tasks, task{l.name + "-" + job, 0, 1})
	}
	return tasks
}

type bench struct {
	wanted   *regexp.Regexp
	limit    time.Duration
	commands map[string][]string
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func printHead(cells ...string) {
	fmt.Println()
	printRow(cells...)
	printRow(slices.Repeat([]string{"---"}, len(cells))...)
}

// means has an empty cell for a column with no ratio.
func means(ratios [][]float64) (cells []string) {
	for _, column := range ratios {
		if cells = append(cells, ""); len(column) > 0 {
			cells[len(cells)-1] = fmt.Sprintf("%.2f", stats.GeometricMean(column))
		}
	}
	return cells
}

func (b *bench) printJobs() {
	head := []string{"Job", "Size", "Go engine, µs"}
	for _, column := range columns {
		head = append(head, column[0])
	}
	printHead(head...)
	overWazero := make([][]float64, len(columns))
	for _, l := range libraries {
		tasks := slices.DeleteFunc(l.tasks(), func(t task) bool { return !b.wanted.MatchString(t.job) })
		if len(tasks) > 0 {
			all := b.printLibrary(append([]string{goEngine, wazero}, l.peers...), tasks)
			printRow(append([]string{"All of " + l.name, "", ""}, means(all)...)...)
			overWazero[0] = append(overWazero[0], stats.GeometricMean(all[0]))
		}
	}
	printRow(append([]string{"All libraries", "", ""}, means(overWazero)...)...)
}

// printLibrary returns the ratios of each column.
func (b *bench) printLibrary(names []string, tasks []task) [][]float64 {
	entries := make([]entry, len(names))
	for n, name := range names {
		entries[n].contender = start(b.commands[name]...)
		defer entries[n].stop()
	}
	all := make([][]float64, len(columns))
	for _, t := range tasks {
		for n := range entries {
			entries[n].task = t
		}
		laps, row := race(entries, b.limit), make([][]float64, len(columns))
		for n, column := range columns {
			if theirs := slices.Index(names, column[0]); theirs >= 0 {
				row[n] = []float64{ratio(laps[theirs], laps[slices.Index(names, column[1])])}
				all[n] = append(all[n], row[n]...)
			}
		}
		printRow(append([]string{t.job, sizeNames[t.size], microseconds(medianTime(laps[0]) / float64(t.count))}, means(row)...)...)
	}
	return all
}

func microseconds(nanoseconds float64) string {
	if nanoseconds < 1e5 {
		return fmt.Sprintf("%.3g", nanoseconds/1e3)
	}
	return fmt.Sprintf("%.0f", nanoseconds/1e3)
}

func (b *bench) printStarts() {
	if !b.wanted.MatchString("start") {
		return
	}
	printHead("First result", "Go engine, ms", "wazero, ms", "wazero over Go engine")
	for _, l := range libraries {
		var laps [2][]lap
		for begun := time.Now(); laps[0] == nil || time.Since(begun) < b.limit; {
			for n, name := range []string{goEngine, wazero} {
				before := time.Now()
				c := start(b.commands[name]...)
				entry{c, task{l.name + "-" + l.sized[0], 100, 1}}.run()
				laps[n] = append(laps[n], lap{nanoseconds: float64(time.Since(before))})
				c.stop()
			}
		}
		printRow(l.name, fmt.Sprintf("%.1f", medianTime(laps[0])/1e6), fmt.Sprintf("%.0f", medianTime(laps[1])/1e6), fmt.Sprintf("%.0f", ratio(laps[1], laps[0])))
	}
}

func (b *bench) printCalls() {
	if !b.wanted.MatchString("call") {
		return
	}
	const size, count = 20, roundSize / 20
	printHead("Engine", "Typed call, ns", "Raw over typed", "Allocations, typed", "Allocations, raw")
	for _, name := range []string{goEngine, wazero} {
		typed, raw := start(b.commands[name]...), start(b.commands[name]...)
		laps := race([]entry{{typed, task{"call-typed", size, count}}, {raw, task{"call-raw", size, count}}}, b.limit)
		printRow(name, fmt.Sprintf("%.0f", medianTime(laps[0])/count), fmt.Sprintf("%.2f", ratio(laps[1], laps[0])),
			fmt.Sprintf("%.2f", laps[0][0].allocations/count), fmt.Sprintf("%.2f", laps[1][0].allocations/count))
		typed.stop()
		raw.stop()
	}
}

// printBytes bundles and minifies each side's JavaScript, as a page would.
func printBytes() {
	size := func(path string) int { return int(fixture.Must(os.Stat(path)).Size()) }
	minified := func(path string) int {
		return len(fixture.Must(exec.Command(inWorkspace("node_modules/.bin/esbuild"), "--bundle", "--minify", "--format=esm", "--platform=node", "--log-level=error", path).Output()))
	}
	printHead("Bytes", "Our module", "Our JavaScript", "Peer's module", "Peer's JavaScript", "Peer over ours")
	for _, files := range [][3]string{{"lua", "wasmoon/dist/glue.wasm", "wasmoon/dist/index.js"}, {"sqlite", "sql.js/dist/sql-wasm.wasm", "sql.js/dist/sql-wasm.js"}} {
		ours := filepath.Join(fixture.Path("project"), files[0]+"_api")
		module, script := size(ours+".wasm"), minified(ours+".js")
		peerModule, peerScript := size(inWorkspace("node_modules/"+files[1])), minified(inWorkspace("node_modules/"+files[2]))
		fmt.Printf("| %s | %d | %d | %d | %d | %.2f |\n", files[0], module, script, peerModule, peerScript, float64(peerModule+peerScript)/float64(module+script))
	}
}
