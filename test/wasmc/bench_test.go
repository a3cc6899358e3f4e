//go:build linux

package wasmc

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"testing"
)

func TestBenchHasTheContractsFigures(t *testing.T) {
	f := newFolder(t, files{"a.wasm": echo(), "b.wasm": echo(), "in": []byte("abcd")})
	var report struct {
		Checks  bool `json:"deadline_checks"`
		Runs    int
		Modules []map[string]any
	}
	f.must(json.Unmarshal([]byte(f.exits(0, "wasmc bench -u level=1 a.wasm b.wasm -i in -n 7 --json")), &report))
	if !report.Checks || report.Runs != 7 || len(report.Modules) != 2 {
		t.Fatalf("got %+v", report)
	}
	b := report.Modules[1]
	for key, want := range map[string]any{
		"path": "b.wasm", "mean_memory_bytes": 65536, "peak_memory_bytes": 65536, "input_capacity": 100, "output_capacity": 200,
		"module_bytes": len(echo()), "output_bytes": 3, "output_sha256": fmt.Sprintf("%x", sha256.Sum256([]byte("abc"))),
	} {
		if fmt.Sprint(b[key]) != fmt.Sprint(want) {
			t.Errorf("%s is %v; want %v", key, b[key], want)
		}
	}
	total := b["total_ms"].(map[string]any)
	for _, figure := range []any{b["mean_run_ms"], b["mean_instantiate_ms"], b["compile_ms"], b["gzip_bytes"], total["mean"], total["min"], total["p95"], total["max"]} {
		if value, _ := figure.(float64); value <= 0 {
			t.Errorf("a figure is missing from %v", b)
		}
	}
}

// Reported in wazero/wazero#2312, wazero/wazero#2466.
func TestBenchStatesWhetherDeadlineChecksAreOn(t *testing.T) {
	f := newFolder(t, files{"a.wasm": echo(), "generator.wasm": echo(generator), "in": []byte("abcd")})
	f.mentions(f.exits(0, "wasmc bench a.wasm --time 0s <in"), "5 runs on 4 bytes in wazero, with deadline checks on")
	f.mentions(f.exits(0, "wasmc bench generator.wasm -n 1 --no-deadline-checks"), "deadline checks off")
}

func TestBenchNeedsTheSameOutput(t *testing.T) {
	f := newFolder(t, files{"a.wasm": echo(), "in": []byte("abcd")})
	const line = "wasmc bench a.wasm a.wasm -u level=1 -i in -n 1"
	f.exits(1, line, "the outputs differ")
	f.mentions(f.exits(0, line+" --allow-different"), "[2] a.wasm level=1", "against [1]")
	f.exits(1, `wasmc bench "$PNG" -i in`, "rejected as malformed")
}
