package bench

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"text/tabwriter"
	"time"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/tools/wasmc/internal/cli"
)

type report struct {
	DeadlineChecks bool      `json:"deadline_checks"`
	InputBytes     int       `json:"input_bytes"`
	Runs           int       `json:"runs"`
	SameOutput     bool      `json:"same_output"`
	Modules        []figures `json:"modules"`
}

type figures struct {
	Path           string       `json:"path"`
	Uniforms       qip.Uniforms `json:"uniforms"`
	Total          spread       `json:"total_ms"`
	Run            float64      `json:"mean_run_ms"`
	Instantiate    float64      `json:"mean_instantiate_ms"`
	Compile        float64      `json:"compile_ms"`
	MeanMemory     uint64       `json:"mean_memory_bytes"`
	PeakMemory     uint64       `json:"peak_memory_bytes"`
	InputCapacity  uint32       `json:"input_capacity"`
	OutputCapacity uint32       `json:"output_capacity"`
	ModuleBytes    int          `json:"module_bytes"`
	GzipBytes      int          `json:"gzip_bytes"`
	OutputBytes    int          `json:"output_bytes"`
	OutputSHA256   string       `json:"output_sha256"`
}

type spread struct {
	Mean      float64 `json:"mean"`
	Deviation float64 `json:"stddev"`
	Min       float64 `json:"min"`
	P95       float64 `json:"p95"`
	Max       float64 `json:"max"`
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// spreadOf gives the deviation of a sample, and the percentile by nearest rank.
func spreadOf(values []float64) spread {
	values = slices.Sorted(slices.Values(values))
	count := len(values)
	s := spread{Min: values[0], P95: values[(count*95+99)/100-1], Max: values[count-1]}
	var sum, squares float64
	for _, value := range values {
		sum += value
	}
	s.Mean = sum / float64(count)
	for _, value := range values {
		squares += (value - s.Mean) * (value - s.Mean)
	}
	s.Deviation = math.Sqrt(squares / float64(max(count-1, 1)))
	return s
}

func (r report) print(out io.Writer) error {
	checks := map[bool]string{true: "on", false: "off"}[r.DeadlineChecks]
	fmt.Fprintf(out, "%d runs on %s bytes in wazero, with deadline checks %s\n\n", r.Runs, cli.Count(r.InputBytes), checks)
	for i, f := range r.Modules {
		name := f.Path
		for _, key := range slices.Sorted(maps.Keys(f.Uniforms)) {
			name += " " + key + "=" + f.Uniforms[key]
		}
		fmt.Fprintf(out, "[%d] %s\n    output SHA-256 %s\n", i+1, cli.Printable(name), f.OutputSHA256)
	}

	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(table, "\n\t")
	for i := range r.Modules {
		fmt.Fprintf(table, "[%d]\t", i+1)
	}
	row := func(name string, cell func(figures) string) {
		fmt.Fprintf(table, "\n%-26s\t", name)
		for _, f := range r.Modules {
			fmt.Fprint(table, cell(f), "\t")
		}
	}
	ms := func(value float64) string { return fmt.Sprintf("%.3f", value) }
	row("Total, mean (ms)", func(f figures) string { return ms(f.Total.Mean) })
	if len(r.Modules) > 1 {
		row("  against [1]", func(f figures) string { return fmt.Sprintf("%.2fx", f.Total.Mean/r.Modules[0].Total.Mean) })
	}
	row("  standard deviation", func(f figures) string { return ms(f.Total.Deviation) })
	row("  minimum", func(f figures) string { return ms(f.Total.Min) })
	row("  p95", func(f figures) string { return ms(f.Total.P95) })
	row("  maximum", func(f figures) string { return ms(f.Total.Max) })
	row("Run, mean (ms)", func(f figures) string { return ms(f.Run) })
	row("Instantiation, mean (ms)", func(f figures) string { return ms(f.Instantiate) })
	row("Compilation (ms)", func(f figures) string { return ms(f.Compile) })
	row("Linear memory, mean (B)", func(f figures) string { return cli.Count(f.MeanMemory) })
	row("  peak", func(f figures) string { return cli.Count(f.PeakMemory) })
	row("Input capacity (B)", func(f figures) string { return cli.Count(f.InputCapacity) })
	row("Output capacity (B)", func(f figures) string { return cli.Count(f.OutputCapacity) })
	row("Module (B)", func(f figures) string { return cli.Count(f.ModuleBytes) })
	row("  gzipped", func(f figures) string { return cli.Count(f.GzipBytes) })
	row("Output (B)", func(f figures) string { return cli.Count(f.OutputBytes) })
	fmt.Fprintln(table)
	return table.Flush()
}
