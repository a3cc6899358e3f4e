package convert

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"rules_wasm_c/tools/wasmc/internal/cli"
)

// progress counts finished files, and keeps a bar under the messages on standard error.
type progress struct {
	sync.Mutex
	total, done, failed, skipped int
	quiet, showBar               bool
	start                        time.Time
}

func startProgress(total int, quiet, showBar bool) *progress {
	p := &progress{total: total, quiet: quiet, showBar: showBar, start: time.Now()}
	p.draw()
	return p
}

// finish takes a file's error, or else a note that may be empty.
func (p *progress) finish(note string, err error) {
	p.Lock()
	defer p.Unlock()
	if p.showBar {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
	p.done++
	if errors.As(err, new(skip)) {
		if p.skipped++; !p.quiet {
			cli.Report(err)
		}
	} else if err != nil {
		p.failed++
		cli.Report(err)
	} else if note != "" {
		fmt.Fprintln(os.Stderr, cli.Printable(note))
	}
	p.draw()
}

func (p *progress) draw() {
	if !p.showBar || p.done == p.total {
		return
	}
	const width = 24
	fmt.Fprintf(os.Stderr, "[%-*s] %d/%d", width, strings.Repeat("#", width*p.done/p.total), p.done, p.total)
	if p.done > 0 {
		left := time.Since(p.start) / time.Duration(p.done) * time.Duration(p.total-p.done)
		fmt.Fprintf(os.Stderr, ", about %v left", left.Round(time.Second))
	}
}
