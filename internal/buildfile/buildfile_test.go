package buildfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bazelbuild/buildtools/build"
)

func TestEditChangesOnlyAPlainListOfTheNamedTarget(t *testing.T) {
	const others = "t(cases = [c(name = \"lib\")])\n\n"
	for before, after := range map[string]string{
		"s(name = \"lib\", srcs = [])\n":              "s(\n    name = \"lib\",\n    srcs = [\"a.c\"],\n)\n",
		"s(name = \"lib\", srcs = [] + select({}))\n": "",
	} {
		workspace := t.TempDir()
		path := filepath.Join(workspace, "BUILD")
		if err := os.WriteFile(path, []byte(others+before), 0o666); err != nil {
			t.Fatal(err)
		}
		err := Edit(workspace, "//:lib", func(rule *build.Rule) error { return SetList(rule, "srcs", []string{"a.c"}) })
		if after == "" && err != nil && strings.Contains(err.Error(), "not a plain list") {
			after = before
		}
		if got, _ := os.ReadFile(path); string(got) != others+after {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestCreateFolderIsWholeOrNothing(t *testing.T) {
	parent := t.TempDir()
	path := filepath.Join(parent, "lib")
	if CreateFolder(path, map[string][]byte{"a": nil, "a/b": nil}) == nil {
		t.Fatal("a file and a folder of one name were written")
	}
	if left, _ := os.ReadDir(parent); len(left) > 0 {
		t.Fatalf("a failure left %v", left)
	}
	if err := CreateFolder(path, map[string][]byte{"a": []byte("mine")}); err != nil {
		t.Fatal(err)
	}
	err := CreateFolder(path, map[string][]byte{"a": []byte("new")})
	if got, _ := os.ReadFile(filepath.Join(path, "a")); err == nil || string(got) != "mine" {
		t.Errorf("a second call gave %v, and left %q", err, got)
	}
}
