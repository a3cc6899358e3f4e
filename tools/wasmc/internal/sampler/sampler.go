// Package sampler is `wasmc run --profile`. A copy of each module notes which function it is in, and a thread reads that note often.
package sampler

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/tools/wasmc/internal/cli"
	"rules_wasm_c/tools/wasmc/internal/module"
)

const (
	markGlobal = "rules_wasm_c.running"
	interval   = time.Millisecond
	// A function with a smaller share is summed with the rest.
	leastShare = 0.001
)

type function struct{ module, name string }

// Sampler times the functions of the modules that it has read.
type Sampler struct {
	functions []function // by mark, from 1
	mutex     sync.Mutex
	times     map[uint64]time.Duration // by mark
	samples   int
}

// New makes sure that a thread can sample while a module runs.
func New() *Sampler {
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), 2))
	return &Sampler{functions: []function{{}}, times: map[uint64]time.Duration{}}
}

// Read is module.Read, for the copy that can be sampled. It prefers NAME.named.wasm.
func (s *Sampler) Read(path string) (*module.File, error) {
	file, err := module.Read(path)
	if err != nil {
		return nil, err
	}
	parsed, _, err := module.Named(path, file.Wasm)
	if err != nil {
		parsed, err = wasmbin.Parse(file.Wasm)
	}
	if err == nil {
		err = parsed.MarkRunningFunction(markGlobal, uint32(len(s.functions)))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot profile %s: %w", path, err)
	}
	for index := range parsed.Functions {
		s.functions = append(s.functions, function{file.Name, parsed.FunctionName(uint32(index))})
	}
	file.Wasm = parsed.Bytes()
	return file, nil
}

// Watch is an engine.Observer.
func (s *Sampler) Watch(instance *engine.Instance) (closing func()) {
	mark, closed := instance.ExportedGlobal(markGlobal), make(chan struct{})
	go func() {
		for last := time.Now(); ; {
			select {
			case <-closed:
				return
			case <-time.After(interval):
			}
			now, running := time.Now(), mark.Get()
			if running != 0 && running < uint64(len(s.functions)) {
				s.mutex.Lock()
				s.times[running] += now.Sub(last)
				s.samples++
				s.mutex.Unlock()
			}
			last = now
		}
	}()
	return func() { close(closed) }
}

// Report prints the functions, the slowest first.
func (s *Sampler) Report(out io.Writer) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var total, rest time.Duration
	for _, spent := range s.times {
		total += spent
	}
	row := func(spent time.Duration, name string) {
		fmt.Fprintf(out, "%5.1f%% %9.1f ms  %s\n", 100*float64(spent)/float64(total), spent.Seconds()*1000, cli.Printable(name))
	}
	fmt.Fprintf(out, "%d samples\n", s.samples)
	for _, mark := range slices.SortedFunc(maps.Keys(s.times), func(a, b uint64) int { return cmp.Compare(s.times[b], s.times[a]) }) {
		if spent := s.times[mark]; float64(spent) < leastShare*float64(total) {
			rest += spent
		} else if f := s.functions[mark]; s.functions[1].module == s.functions[len(s.functions)-1].module {
			row(spent, f.name)
		} else {
			row(spent, f.module+": "+f.name)
		}
	}
	if rest > 0 {
		row(rest, "the rest")
	}
}
