// Command libraries times six C libraries through their typed packages: under both Go engines and in Node, beside the packages that people use.
package main

import (
	"errors"
	"flag"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"

	"rules_wasm_c/test/fixture"
)

var (
	seconds = flag.Float64("seconds", 2, "how long the contenders take turns at each job, after at least one round")
	largest = flag.Int("largest", 100_000_000, "the size of the largest text")
	only    = flag.String("jobs", "", "a regular expression for the jobs to run, which also sees `start` and `call`")
)

// A round has as many small pieces as fit in this.
const roundSize = 1_000_000

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal("libraries: ", err)
	}
}

func inWorkspace(path string) string {
	return filepath.Join(os.Getenv("BUILD_WORKSPACE_DIRECTORY"), path)
}

func run() error {
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	folder := fixture.Must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(folder)
	if err := writeInputs(folder, max(*largest, roundSize)); err != nil {
		return err
	}
	peers := filepath.Join(folder, "peers")
	build := exec.Command("go", "build", "-C", inWorkspace("tools/bench/libraries/peers"), "-tags", "noasm", "-o", peers)
	if build.Stderr = os.Stderr; build.Run() != nil {
		return errors.New("the peers do not build")
	}
	inNode := func(side string) []string {
		return []string{"node", inWorkspace("tools/bench/libraries/contender.js"), folder, side, fixture.Path("project")}
	}
	b := &bench{wanted: wanted, limit: time.Duration(*seconds * float64(time.Second)), commands: map[string][]string{
		goEngine: {fixture.Path("go"), folder}, wazero: {fixture.Path("wazero"), folder}, node: inNode("ours"), nodePeer: inNode("peers"),
		goPeer: {peers, folder, "modernc"}, ncruces: {peers, folder, "ncruces"},
	}}
	b.printJobs()
	b.printStarts()
	b.printCalls()
	printBytes()
	return nil
}
