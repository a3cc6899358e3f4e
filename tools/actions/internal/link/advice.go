package link

import (
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/internal/libsymbols"
)

// Each is a regular expression for a whole name.
const (
	arithmetic = `__[a-z]+[sdt][if][23]|__(fix|float)\w+|__atomic_\w+`
	// What the compiler makes of setjmp, and of throw and catch.
	loweredJump = `emscripten_longjmp|__wasm_(set|long)jmp\w*|__THREW__|__threwValue|[gs]etTempRet0`
	throwing    = `__cxa_((allocate|free)_exception|(re)?throw|(begin|end)_catch|get_exception_ptr|find_matching_catch_\d+|init_primary_exception)|` +
		`__resumeException|llvm_eh_typeid_for|__gxx_personality_\w+|_Unwind_Resume`
	cxxLibrary = `_Z(n[wa]|d[la]|NK?St|St)\w+|__cxa_\w+|__dynamic_cast|(\w+ for )?(std|__cxxabiv1)::.*`

	secondThread = `(pthread|thrd)_(create|(try|timed)?join(_np)?|detach|cancel)`
	// The commonest of the calls that libs:wasi has, and of those that only libs:no_host has.
	wasiCalls = `__syscall_\w+|__wasi_\w+|__dup3|__lseek|__randname|std(in|out|err)|_*environ|f(d|re)?open|fclose|open(at|dir)?|close(dir)?|readdir|` +
		`p?(read|write)v?|[fl]?stat|lseek|access|isatty|fcntl|ioctl|f?truncate|fsync|dup[23]?|(un|sym|read)?link|(mk|rm|ch)dir|getcwd|realpath|` +
		`[fl]?utime(s|ns|nsat)?|mk[ds]?temp|tmp(file|nam)|(secure_get|get|put|set|unset)env|(_|quick_|pthread_)?[eE]xit|system|p(open|close)|` +
		`times?|timespec_get|_*clock(_gettime|_getres|_nanosleep)?|gettimeofday|(u|nano)?sleep|get(entropy|random)|getopt\w*`
	otherHostCalls = `get(p?pid|e?[ug]id|pw\w+|gr\w+|login|rusage|rlimit|host\w+|addrinfo|nameinfo)|v?fork|exec[lv]\w*|posix_spawn\w*|wait(pid)?|kill|alarm|` +
		`pipe2?|poll|select|socket|connect|bind|listen|accept|send(to)?|recv(from)?|[gs]etsockopt|dl(open|sym|close|error|addr)|` +
		`[fl]?ch(mod|own)(at)?|umask|flock|f?statv?fs|m(un)?lock|s?brk|uname|syslog|tc[gs]etattr|glob`
)

// What listing each library also brings.
var brings = map[string][]string{"c": {"builtins"}, "cxx": {"builtins", "c"}, "no_host": {"builtins", "c"}, "wasi": {"builtins", "c"}}

func (r *Request) has(library string) bool {
	return slices.ContainsFunc(r.Libs, func(listed string) bool { return listed == library || slices.Contains(brings[listed], library) })
}

func add(library string) string { return "Add " + libs + ":" + library + " to `libs`" }

// adviseOn says what defines a symbol, and never names a library that the module has.
// `importable` is whether the host could provide the symbol.
func (r *Request) adviseOn(symbol string, importable bool) string {
	is := func(patterns ...string) bool {
		return regexp.MustCompile("^(" + strings.Join(patterns, "|") + ")$").MatchString(symbol)
	}
	otherwise := "add its definition to `srcs` or `deps`"
	if importable {
		otherwise += ", or its name to `imports`"
	}
	switch {
	case symbol == mainWithArguments:
		return "A command needs a `main`. Define one that takes nothing, or argc and argv; or list the module's functions in `exports`."
	case is(throwing) && r.Exceptions:
		return "The C++ library of your sysroot has no exceptions. Build without `wasm_c.sysroot`."
	case is(throwing) && r.has("cxx"):
		return "This code throws or catches C++ exceptions. Set `exceptions = True`."
	case is(throwing):
		return "This code throws or catches C++ exceptions. " + add("cxx") + ", and set `exceptions = True`."
	case is(libsymbols.Allocation, "malloc_usable_size|reallocarray") && !r.has("arena") && !r.has("bump"):
		return add("arena") + "."
	case is(libsymbols.Copying, arithmetic) && !r.has("builtins"):
		return add("builtins") + "."
	case is(libsymbols.Jump, loweredJump, "__cxa_atexit") && !r.has("c"):
		return add("c") + "."
	case is(cxxLibrary) && !r.has("cxx"):
		return add("cxx") + "."
	case is(secondThread) && !r.has("no_host"):
		return "A module has one thread. Turn off the library's threads. Or " + lower(add("no_host")) + ", with which starting a thread fails."
	case is(wasiCalls, otherHostCalls) && !r.has("no_host"):
		return r.adviseOnHost(is(wasiCalls), otherwise)
	case !r.has("c"):
		return add("c") + " if this is part of the C library. Otherwise " + otherwise + "."
	case !r.has("no_host") && !strings.HasPrefix(symbol, "_Z") && importable:
		return upper(otherwise) + ". If it is a call of the operating system, " + lower(add("no_host")) + ", with which it fails at run time."
	}
	return upper(otherwise) + "."
}

func (r *Request) adviseOnHost(inWASI bool, otherwise string) string {
	problem, ways := "This needs a host, which the module does not have. ", add("no_host")+" to let the call fail at run time"
	if r.has("wasi") {
		problem = "WASI does not have this call. "
	} else if inWASI && r.Declaration.Component == nil {
		ways += ", or " + libs + ":wasi to make it work"
	}
	return problem + ways + ". Or leave out the code that calls it, or " + otherwise + "."
}

func lower(sentence string) string { return strings.ToLower(sentence[:1]) + sentence[1:] }
func upper(sentence string) string { return strings.ToUpper(sentence[:1]) + sentence[1:] }
