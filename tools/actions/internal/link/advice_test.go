package link

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"rules_wasm_c/internal/policy"
)

var advisedLibrary = regexp.MustCompile(`libs:(\w+)`)

func advised(advice string) (libraries []string) {
	for _, match := range advisedLibrary.FindAllStringSubmatch(advice, -1) {
		libraries = append(libraries, match[1])
	}
	return libraries
}

var adviceCases = []struct{ name, listed, want, mentions string }{
	{"env.malloc", "c", "arena", ""},
	{"env.memcpy", "", "builtins", ""},
	{"env.__multf3", "arena", "builtins", ""},
	{"env.__atomic_load", "", "builtins", ""},
	{"env.strlen", "", "c", "`imports`"},
	{"env.pthread_mutex_lock", "", "c", ""},
	{"env.setjmp", "", "c", ""},
	{"env.emscripten_longjmp", "", "c", ""},
	{"env.__wasm_setjmp", "", "c", ""},
	{"env.__THREW__", "", "c", ""},
	{"env.getTempRet0", "", "c", ""},
	{"env._Znwm", "c", "cxx", ""},
	{"env.__cxa_throw", "c", "cxx", "`exceptions = True`"},
	{"env.__cxa_find_matching_catch_2", "cxx", "", "`exceptions = True`"},
	{"env._ZNSt3__24lostEv", "cxx", "", "`deps`"},
	{"env.pthread_create", "c", "no_host", "one thread"},
	{"env.__syscall_openat", "c", "no_host wasi", "needs a host"},
	{"wasi_snapshot_preview1.fd_write", "c", "no_host wasi", "needs a host"},
	{"env.socket", "c", "no_host", "needs a host"},
	{"env.socket", "wasi", "no_host", "WASI does not have"},
	{"env.mq_open", "c", "no_host", "operating system"},
	{"env.lost", "no_host", "", "`deps`"},
	{"js.draw", "", "", "`imports`"},
}

func TestAdviceNamesWhatWouldHelp(t *testing.T) {
	for _, c := range adviceCases {
		advice := (&Request{Libs: strings.Fields(c.listed)}).advise(c.name)
		if !slices.Equal(advised(advice), strings.Fields(c.want)) || !strings.Contains(advice, c.mentions) {
			t.Errorf("%s with [%s]: %s\nwant the libraries [%s], and %q", c.name, c.listed, advice, c.want, c.mentions)
		}
	}
}

func TestAdviceNeverNamesALibraryThatTheModuleHas(t *testing.T) {
	for listed, present := range map[string]string{
		"arena": "arena", "bump": "arena bump", "builtins": "builtins", "c": "builtins c", "cxx": "builtins c cxx",
		"wasi": "builtins c wasi", "no_host": "builtins c no_host", "no_host wasi cxx": "builtins c cxx no_host wasi",
	} {
		request := &Request{Libs: strings.Fields(listed)}
		for _, c := range adviceCases {
			_, symbol, _ := strings.Cut(c.name, ".")
			advice := request.advise(c.name) + request.adviseOnFailure("error: a.o: undefined symbol: "+symbol+"\n")
			for _, library := range advised(advice) {
				if slices.Contains(strings.Fields(present), library) {
					t.Errorf("%s with [%s]: %s", c.name, listed, advice)
				}
			}
		}
	}
}

func TestAComponentIsNotAdvisedToImport(t *testing.T) {
	request := &Request{Libs: []string{"c"}, Declaration: policy.Declaration{Component: &policy.Component{}}}
	for _, c := range adviceCases {
		if advice := request.advise(c.name); strings.Contains(advice, "`imports`") || strings.Contains(advice, ":wasi") {
			t.Errorf("%s: %s", c.name, advice)
		}
	}
}
