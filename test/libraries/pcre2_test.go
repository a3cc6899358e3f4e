package libraries

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"rules_wasm_c/test/libraries/pcre2"
)

func startPCRE2(t *testing.T) *pcre2.Instance {
	i := must(pcre2.New(ctx))
	watchHeap(t, i.Raw().ArenaLiveBytes, i.Close)
	return i
}

func TestPCRE2FindsGroups(t *testing.T) {
	i := startPCRE2(t)
	code := must(i.Pcre2Compile8(ctx, `(?<user>\w+)@(\w+)`, pcre2.PCRE2_UTF|pcre2.PCRE2_UCP))
	defer code.Close()
	groups := must(i.Pcre2MatchDataCreateFromPattern8(ctx, code))
	defer groups.Close()
	equal(t, must(i.Pcre2Match8(ctx, code, "\x00 jörg@home", 0, 0, groups)), 3)
	equal(t, must(i.Pcre2GetOvectorPointer8(ctx, groups)), []uint32{2, 12, 2, 7, 8, 12})
	equal(t, must(i.Pcre2SubstringNumberFromName8(ctx, code, "user")), 1)
	equal(t, must(i.Pcre2Match8(ctx, code, long, 0, 0, groups)), pcre2.PCRE2_ERROR_NOMATCH)
	reports(t, failure(i.Pcre2Match8(ctx, code, "\xff", 0, 0, groups)), "UTF-8 error: illegal byte")
	reports(t, failure(i.Pcre2SubstringNumberFromName8(ctx, code, "host")), "unknown substring")
}

func TestPCRE2SaysWhereAPatternIsWrong(t *testing.T) {
	err := failure(startPCRE2(t).Pcre2Compile8(ctx, "ab(c", 0))
	reports(t, err, "pcre2_compile_8: missing closing parenthesis")
	equal(t, err.(*pcre2.Error).Detail("offset"), 4)
}

func TestPCRE2Substitutes(t *testing.T) {
	i := startPCRE2(t)
	code := must(i.Pcre2Compile8(ctx, `(\S+) (\w+)`, 0))
	defer code.Close()
	room := make([]byte, len(long)+1)
	count, size, err := i.Pcre2Substitute8(ctx, code, long, 0, pcre2.PCRE2_SUBSTITUTE_GLOBAL, "$2 $1", room)
	check(err)
	equal(t, count > 29999, true)
	equal(t, string(room[:size])[:11], "dich grüß")
	_, _, err = i.Pcre2Substitute8(ctx, code, long, 0, 0, "$2", room[:9])
	reports(t, err, "no more memory")
}

func TestAKeptPatternServesManyGoroutines(t *testing.T) {
	pattern := NewPattern(`[02468]$`, 3)
	defer pattern.Close()
	var all sync.WaitGroup
	for n := range 200 {
		all.Go(func() { equal(t, must(pattern.Matches(ctx, fmt.Sprint(n))), n%2 == 0) })
	}
	all.Wait()
}

func TestAKeptPatternOutlivesADeadline(t *testing.T) {
	pattern := NewPattern(`(a|b)*[cd]`, 1)
	defer pattern.Close()
	equal(t, must(pattern.Matches(ctx, "abc")), true)
	first := <-pattern.idle
	instance := first.instance
	pattern.idle <- first

	// The search starts anew at each letter, and would take hours.
	hurried, cancel := context.WithTimeout(ctx, 100*time.Millisecond)
	defer cancel()
	equal(t, errors.Is(failure(pattern.Matches(hurried, strings.Repeat("ab", 1<<18))), context.DeadlineExceeded), true)
	equal(t, must(pattern.Matches(ctx, "abd")), true)
	equal(t, first.instance != instance, true)
}

//go:embed pattern_test.go
var patternSource string

func TestTheManualShowsThatPattern(t *testing.T) {
	_, example, _ := strings.Cut(patternSource, ")\n\n")
	if !strings.Contains(string(must(os.ReadFile("../../docs/types.md"))), "```go\n"+example+"```") {
		t.Error("docs/types.md does not have the code of pattern_test.go")
	}
}
