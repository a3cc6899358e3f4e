package libraries

import (
	"context"

	"rules_wasm_c/test/libraries/pcre2"
)

// Pattern serves any number of goroutines. Its channel has a place for each that may match at once.
type Pattern struct {
	source string
	idle   chan *matcher
}

// A matcher is empty until its first use, and again after an error.
type matcher struct {
	instance *pcre2.Instance
	code     *pcre2.Pcre2Code8
	groups   *pcre2.Pcre2MatchData8
}

func NewPattern(source string, limit int) *Pattern {
	p := &Pattern{source, make(chan *matcher, limit)}
	for range limit {
		p.idle <- &matcher{}
	}
	return p
}

func (p *Pattern) Matches(ctx context.Context, subject string) (bool, error) {
	select {
	case <-ctx.Done():
		return false, ctx.Err()
	case m := <-p.idle:
		count, err := m.match(ctx, p.source, subject)
		if err != nil {
			m.close()
		}
		p.idle <- m
		return count > 0, err
	}
}

// Close waits for the matches that are running.
func (p *Pattern) Close() {
	for range cap(p.idle) {
		(<-p.idle).close()
	}
}

func (m *matcher) match(ctx context.Context, source, subject string) (count int32, err error) {
	if m.instance == nil {
		if m.instance, err = pcre2.New(ctx); err != nil {
			return 0, err
		}
		if m.code, err = m.instance.Pcre2Compile8(ctx, source, pcre2.PCRE2_UTF); err != nil {
			return 0, err
		}
		if m.groups, err = m.instance.Pcre2MatchDataCreateFromPattern8(ctx, m.code); err != nil {
			return 0, err
		}
	}
	return m.instance.Pcre2Match8(ctx, m.code, subject, 0, 0, m.groups)
}

// The handles end with their instance.
func (m *matcher) close() {
	if m.instance != nil {
		m.instance.Close()
	}
	*m = matcher{}
}
