//go:build e2e

package e2e

import (
	"regexp"
	"strings"
	"testing"

	"rules_wasm_c/test/workspace"
)

// 32 goroutines start cold, and each gets the serial result. Others are cancelled between those.
// Reported in wazero/wazero#2217, gen2brain/jpegli#4.
const concurrentTest = `package main

import ("bytes"; "context"; "image"; "io"; "sync"; "testing"; "time"; "example.com/codecs/codecs/jpeg")

func encode(t *testing.T, i int) []byte {
	m := image.NewGray(image.Rect(0, 0, 40+i, 30))
	for at := range m.Pix { m.Pix[at] = byte(at * at) }
	var file bytes.Buffer
	if err := jpeg.Encode(&file, m, jpeg.WithQuality(uint32(50+i))); err != nil { t.Error(err) }
	return file.Bytes()
}

func TestCold(t *testing.T) {
	var files [32][]byte
	var users sync.WaitGroup
	for i := range files { users.Go(func() { files[i] = encode(t, i) }) }
	users.Wait()
	for i, file := range files {
		if !bytes.Equal(file, encode(t, i)) { t.Errorf("job %d differs", i) }
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(i)*time.Millisecond/4)
		jpeg.EncodeContext(ctx, io.Discard, image.NewGray(image.Rect(0, 0, 200, 200)))
		cancel()
	}
}
`

func TestTheGoPagesProgramBuildsWithNoBazel(t *testing.T) {
	root := newRoot(t)
	root.passes("build", "//codecs:go_module")
	program := regexp.MustCompile("(?s)```go\n(.*? // (.*?)\n}\n)```").FindStringSubmatch(root.read("docs/go.md"))
	user := folder{t, workspace.New(t.TempDir())}
	user.writeAll(files{"main.go": program[1], "cold_test.go": concurrentTest, "want": program[2] + "\n"})
	user.shell(`cp -RL --no-preserve=mode "$1" codecs`, root.path("bazel-bin/codecs/go_module"))
	t.Parallel() // The checkout's outputs are copied by now.
	user.shell(`(cd codecs; go mod verify; go vet ./...; GOOS=windows go build ./...; GOOS=darwin go build ./internal/lazymemory)
		go mod init app; go mod edit -replace=example.com/codecs=./codecs; go mod tidy
		CGO_ENABLED=0 go build; ./app | diff want -
		grep -aq image/webp app; test "$(grep -ac -e image/jp2 -e image/avif app)" = 0
		go test -race .
		# Memory follows the job, so a small one needs few addresses.
		(ulimit -v 1500000; ./app | diff want -)
		GOARCH=386 CGO_ENABLED=0 go build -o app32; ./app32 | diff want -`)
}

const translatedProgram = `package main

import ("context"; "fmt"; "example.com/lib/sum")

func main() {
	ctx := context.Background()
	instance, err := sum.New(ctx)
	if err != nil { fmt.Println(err); return }
	instance.Memory().Write(instance.Numbers(), []byte{1, 1, 0, 0, 2, 0, 0, 0})
	fmt.Println(instance.Sum(ctx, 64))
	_, err = instance.Sum(ctx, 1<<28)
	fmt.Printf("%.52v\n", err)
}
`

func TestATranslatedPackageRunsAnywhereWithOnlyTheStandardLibrary(t *testing.T) {
	// The compiler would use SIMD for this loop.
	s := newScratch(t, `load("@rules_wasm_c//wasm_rules:defs.bzl", "wasm_go_library", "wasm_go_module")
wasm_module(name = "w", srcs = ["a.c"], exports = ["numbers", "sum"])
wasm_go_library(name = "translated", module = ":w", importpath = "example.com/lib/sum", engine = "go")
wasm_go_library(name = "embedded", module = ":w", importpath = "example.com/lib/sum")
wasm_go_module(name = "lib", path = "example.com/lib", deps = [":translated"])
`, files{"a.c": "int numbers[64]; int sum(int count) { int total = 0; for (int i = 0; i < count; ++i) total += numbers[i]; return total; }"})
	for target, want := range map[string]bool{":translated": true, ":embedded": false} {
		if got := strings.Contains(s.passes("cquery", `filter("wasm_c_wasm2go", deps(`+target+`))`), "//:wasm2go"); got != want {
			t.Errorf("%s needs wasm2go: %t", target, got)
		}
	}
	s.passes("build", ":lib")
	user := folder{t, workspace.New(t.TempDir())}
	user.writeAll(files{"main.go": translatedProgram, "want": "259 <nil>\nsum trapped: wasm error: out of bounds memory access\n"})
	user.shell(`cp -RL --no-preserve=mode "$1" lib`, s.path("../bazel-bin/e2e_scratch/lib"))
	t.Parallel() // The outputs are copied by now.
	user.shell(`export CGO_ENABLED=0 GOPROXY=off
		go mod init app; go mod edit -replace=example.com/lib=./lib; go mod tidy
		test "$(grep -c require lib/go.mod)" = 0; test ! -e go.sum
		go build; ./app | diff want -
		(ulimit -v 1500000; ./app | grep -q wasm_bounds_checks)
		go build -tags wasm_bounds_checks; (ulimit -v 1500000; ./app | diff want -)
		GOARCH=386 go build; ./app | diff want -
		GOARCH=arm64 go build; qemu-aarch64 ./app | diff want -
		GOOS=windows go build; GOOS=darwin go build`)
}

func TestAMistakeInAGoTargetNamesItsFix(t *testing.T) {
	const load = `load("@rules_wasm_c//wasm_rules:defs.bzl", "wasm_go_library", "wasm_go_module")
wasm_module(name = "w", srcs = ["a.c"], exports = ["f"])
`
	library := func(name, importpath string) string {
		return load + `wasm_go_library(name = "` + name + `", module = ":w", importpath = "` + importpath + "\")\n"
	}
	sources := files{"a.c": plain}
	checkMistakes(t, map[string]mistake{
		"package name": {library("m", "a/my-module"), sources, []string{`ends in "my-module"`, "letters, digits"}},
		"vector":       {library("m", "a/b"), files{"a.c": "typedef int v __attribute__((vector_size(16))); v f(v a) { return a; }"}, []string{"f passes a vector", "pointer"}},
		"engine":       {load + `wasm_go_library(name = "m", module = ":w", importpath = "a/b", engine = "v8")`, sources, []string{`is "v8". Write "wazero" or "go"`}},
		"SIMD in Go": {load + `wasm_go_library(name = "m", module = ":w", importpath = "a/b", engine = "go")`,
			files{"a.c": "#include <wasm_simd128.h>\n__attribute__((target(\"simd128\"))) int f(void* p) { return wasm_i8x16_bitmask(wasm_v128_load(p)); }"}, []string{"uses SIMD", "__wasm_simd128__"}},
		"module path": {library("l", "a/b") + `wasm_go_module(name = "m", path = "a b", deps = [":l"])`, sources, []string{"no Go module path"}},
		"outside":     {library("l", "a/b") + `wasm_go_module(name = "m", path = "c", deps = [":l"])`, sources, []string{"a/b lies outside the module c"}},
		"no package":  {load + `wasm_go_module(name = "m", path = "c", deps = [":w"])`, sources, []string{":w is no plain Go package"}},
	})
}
