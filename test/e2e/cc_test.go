//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rules_wasm_c/test/workspace"
)

const hello = "#include <stdio.h>\nint main(void) { printf(\"Hello, %s!\\n\", \"world\"); }\n"

const runInNode = `node --no-warnings -e 'const wasi = new (require("wasi").WASI)({version: "preview1"});
	WebAssembly.instantiate(fs.readFileSync("hello.wasm"), wasi.getImportObject()).then(({instance}) => wasi.start(instance))'`

// stepInNewFolder runs a subtest in a folder that has hello.c and some other files.
func (f folder) stepInNewFolder(name string, sources files, test func(folder)) {
	f.Run(name, func(t *testing.T) {
		inner := folder{t, workspace.New(filepath.Join(t.TempDir(), "a b"))}
		inner.Env = f.Env
		inner.write("hello.c", hello)
		inner.writeAll(sources)
		test(inner)
	})
}

// The cache is the user's own, since it takes a minute to fill.
func TestWasmcCC(t *testing.T) {
	t.Parallel()
	u, programs := newRoot(t), t.TempDir()
	u.Env = append(u.Env, "PATH="+programs+":"+os.Getenv("PATH"))
	u.exits(0, fmt.Sprintf("go build -o %q ./tools/wasmc; wasmc cc --version", programs), "clang version 22")

	u.stepInNewFolder("hello world runs in wasmc and in Node, and is small", nil, func(u folder) {
		u.prints("wasmc cc hello.c -o hello.wasm; wasmc run hello.wasm; "+runInNode, "Hello, world!\nHello, world!\n")
		if size := len(u.read("hello.wasm")); size >= 64067 {
			u.Errorf("it has %d bytes", size)
		}
	})

	u.stepInNewFolder("sources, objects and the usual flags, from a folder below", files{
		"include/n.h": "int one(void), two(void); double three(double);",
		"one.c":       "int one(void) { return ONE; }",
		"two.c":       "int two(void) { return 2; }",
		"src/three.c": "#include <math.h>\ndouble three(double x) { return sqrt(x); }",
		"src/main.c":  "#include <n.h>\n#include <stdio.h>\nint main(int n, char** v) { char big[1 << 20]; sprintf(big, \"%d %d %g %s\", one(), two(), three(9), v[1]); puts(big); return n; }",
	}, func(u folder) {
		u.prints(`wasmc cc -c -DONE=1 -MMD -g one.c two.c; cat one.d`, "one.o: one.c\n")
		u.exits(2, `cd src; wasmc cc -O2 -std=c11 -Wall -Werror -I../include main.c ../one.o "$PWD/three.c" ../two.o -lm; wasmc run a.out word`, "1 2 3 word\n")
		u.prints(`echo 'A' | wasmc cc -E -P -DA=7 -`, "7\n")
	})

	u.stepInNewFolder("a build system's second run, and linked folders", files{
		"library/include/a.h": `#include "../config.h"`, "library/config.h": "right", "config.h": "wrong", "uses.c": "#include <a.h>",
	}, func(u folder) {
		u.prints("for run in 1 2; do wasmc cc -MD -MT hello.o -MF hello.d -o hello.o -c hello.c; done; head -c 16 hello.d", "hello.o: hello.c")
		u.prints("ln -s library/include linked; wasmc cc -E -P -Ilinked uses.c; wasmc cc -E -P -xc linked/a.h", "right\n\nright\n\n")
		u.prints("wasmc cc -s hello.o -Wl,-Map=map; wasmc run a.out; grep -c vfprintf a.out || grep -q vfprintf map", "Hello, world!\n0\n")
	})

	u.stepInNewFolder("errors are clang's, and leave the old output", files{
		"bad.c": "int f(void) { return x; }", "worse.c": "#error worse", "calls.c": "int g(void); int main(void) { return g(); }", "g.c": "int g;", "out": "old", "words": "hello.c",
		"deep.c": "int x = " + strings.Repeat("- ", 200_000) + "1;",
	}, func(u folder) {
		before := u.exits(0, "mkdir tmp; ls -AR")
		for line, message := range map[string]string{
			"bad.c worse.c": "bad.c:1:22: error: use of undeclared identifier 'x'\n    1 | int f(void) { return x; }\n",
			"worse.c bad.c": "bad.c:1:22: error",
			"absent.c":      "clang: error: no such file or directory: 'absent.c'",
			"-foo hello.c":  "clang: error: unknown argument: '-foo'",
			"calls.c":       "undefined symbol: g\nclang: error: linker command failed with exit code 1",
			"g.c":           "undefined symbol: main",
			"-s g.c":        "undefined symbol: main",
			"-c deep.c":     "clang crashed inside WebAssembly (out of bounds memory access)",
		} {
			u.exits(1, `TMPDIR="$PWD/tmp" wasmc cc -o out `+line, message)
		}
		for _, line := range []string{"hello.c -o ./hello.c", "@words -o hello.c", "-c hello.c -MD -MF hello.c", "hello.c -Wl,-Map=hello.c"} {
			u.exits(2, "wasmc cc "+line, "is the same file as hello.c")
		}
		u.exits(0, "ulimit -v 3000000; wasmc cc hello.c -o limited && rm limited")
		u.exits(2, "wasmc cc", "name a file")
		u.prints("cat out hello.c; ls -AR", "old"+hello+before)
	})

	u.stepInNewFolder("the first use fetches by the pin", nil, func(u folder) {
		server := httptest.NewServer(http.FileServer(http.Dir(u.Dir)))
		defer server.Close()
		const fresh = `rm -rf cache; export XDG_CACHE_HOME="$PWD/cache"; `
		for origin, message := range map[string]string{"hello.c": "and the pin is", "absent": "no such file", server.URL + "/absent": "404"} {
			u.exits(1, fresh+"WASMC_COMPILER="+origin+" wasmc cc hello.c", message, "Set WASMC_COMPILER")
			u.prints("find cache -mindepth 3 ! -name package.lock", "")
		}
		u.exits(1, fresh+`wasmc=$(command -v wasmc); PATH= "$wasmc" cc hello.c`, `"npm": executable file not found`, "Set WASMC_COMPILER")

		// All but the machine code is fresh.
		cache, err := os.UserCacheDir()
		u.must(err)
		precompiled := fmt.Sprintf(`for code in %q/wasmc/llvm-*/*/module.code; do code=${code%%/*}; to=cache/wasmc/${code##*/wasmc/}; mkdir -p "${to%%/*}"; ln -s "$code" "$to"; done; `, cache)
		const greet = " wasmc cc hello.c; wasmc run a.out; rm a.out"
		u.exits(0, fmt.Sprintf(`npm pack --silent "$(node -p 'require(%q).package')"; mv *.tgz clang.tgz`, workspace.Root()+"/internal/llvm/pin.json"))
		printed := u.exits(0, fresh+precompiled+"export WASMC_COMPILER=; wasmc cc -c hello.c & "+greet+"; wait $!", "Hello, world!")
		if strings.Count(printed, "with npm") != 1 {
			u.Errorf("two first uses at once did not fetch once:\n%s", printed)
		}
		u.exits(0, fresh+precompiled+"WASMC_COMPILER=clang.tgz"+greet, "Hello, world!")
		u.exits(0, fresh+precompiled+"WASMC_COMPILER="+(&url.URL{Scheme: "file", Path: u.path("clang.tgz")}).String()+greet, "Hello, world!")
		u.exits(0, fresh+precompiled+"WASMC_COMPILER="+server.URL+"/clang.tgz"+greet, "25 MB", "Hello, world!")
		u.prints(`export XDG_CACHE_HOME="$PWD/cache"; WASMC_COMPILER=absent`+greet, "Hello, world!\n")
		u.exits(0, `export XDG_CACHE_HOME="$PWD/cache"; find cache -name stdio.h -exec truncate -s 9 {} +; WASMC_COMPILER=clang.tgz`+greet, "Hello, world!")
	})
}
