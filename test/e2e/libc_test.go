//go:build e2e

package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	declaration = regexp.MustCompile(`(?m)^(?:\w+[ \t*]+)+(?:\(\*)?(\w+) *\([^*{][^{\n]*[;,]$`)

	// The compiler or a macro has these, or today's C does not declare them.
	notFunctions = regexp.MustCompile(`^(alloca|__flt_rounds|gets|(_|sig)?(set|long)jmp)$`)
	// They switch stacks, and musl lacks them too; or they parse the file of passwords.
	neverDefined = regexp.MustCompile(`^((get|make|set|swap)context|[fs]getspent)$`)
)

// declaredFunctions lists those of the C library, and includes their headers.
func declaredFunctions(f folder) (names []string, includes string) {
	const sources = "+wasm_c+wasm_c_system_sources"
	f.passes("fetch", "--repo=@@"+sources)
	base, err := f.Command("info", "output_base").Output()
	f.must(err)
	headers := os.DirFS(filepath.Join(strings.TrimSpace(string(base)), "external", sources, "musl/include"))
	f.must(fs.WalkDir(headers, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".h") || strings.HasPrefix(path, "wasi/") {
			return err
		}
		text, err := fs.ReadFile(headers, path)
		for _, match := range declaration.FindAllStringSubmatch(string(text), -1) {
			if !strings.HasPrefix(match[0], "typedef") && !notFunctions.MatchString(match[1]) && !neverDefined.MatchString(match[1]) {
				names = append(names, match[1])
				includes += "#include <" + path + ">\n"
			}
		}
		return err
	}))
	slices.Sort(names)
	return slices.Compact(names), includes
}

func TestEveryDeclaredFunctionLinksWithNoHost(t *testing.T) {
	const rest = `srcs = ["all.c"], copts = ["-D_GNU_SOURCE"], exports = ["f"], memory = "4MiB")` + "\n"
	s := newScratch(t, `wasm_module(name = "alone", libs = [NO_HOST, ARENA], `+rest+`wasm_module(name = "beside_wasi", libs = [NO_HOST, WASI, ARENA], `+rest, nil)
	names, includes := declaredFunctions(s)
	if t.Log(len(names), "functions"); len(names) < 1400 {
		t.Fatal("the headers declare more than that")
	}
	s.write("all.c", fmt.Sprintf("%svoid* all[] = {%s};\nvoid* f(int i) { return all[i]; }\n", includes, strings.Join(names, ", ")))
	s.passes("build", "--config=dev", "--keep_going", ":alone", ":beside_wasi")
}

func TestBesideWASIItsCallsAreRealAndTheRestFail(t *testing.T) {
	newScratch(t, `wasm_module(name = "m", srcs = ["a.cc"], libs = [NO_HOST, WASI, ARENA, CXX], memory = "4MiB")
wasm_test(name = "t", module = ":m", cases = [wasm_case(name = "c", argv = [], files = {"in/a": "word"}, want_files = {"out/b": "word"},
    text = "word 4 1 1 1\ncleanup\nkey\narray\nthread_local\ntemporary\nstatic\n")])`, files{"a.cc": `
#include <pthread.h>
#include <unistd.h>
#include <condition_variable>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <random>
namespace fs = std::filesystem;
struct Said { const char* text; ~Said() { puts(text); } };
void say(void* text) { puts(static_cast<char*>(text)); }
int main() {
  thread_local Said first{"thread_local"};
  thread_local Said row[]{{"array"}};
  static Said second{"static"};
  static const Said& third = Said{"temporary"};
  fs::create_directory("out");
  fs::current_path("out");
  fs::copy_file("../in/a", "b");
  std::string word;
  std::ifstream(fs::canonical(fs::directory_iterator(".")->path())) >> word;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  const bool timed_out = !std::condition_variable().wait_for(lock, std::chrono::milliseconds(20), [] { return false; });
  std::random_device entropy;
  std::cout << word << ' ' << fs::file_size("b") << ' ' << timed_out << ' ' << (entropy() != entropy()) << ' ' << (fork() == -1) << std::endl;
  pthread_key_t key;
  pthread_key_create(&key, say);
  pthread_setspecific(key, "key");
  pthread_cleanup_push(say, (void*)"cleanup");
  pthread_exit(nullptr);
  pthread_cleanup_pop(0);
}`}).passes("test", "--config=dev", ":t")
}
