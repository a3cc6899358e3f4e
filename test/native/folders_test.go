package native

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rules_wasm_c/test/fixture"
)

// newFolders makes ROOT/current, in which the command runs, and what lies beside it.
func newFolders(t *testing.T) (root string) {
	root = fixture.Must(filepath.EvalSymlinks(t.TempDir()))
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, folder := range []string{"current/sub/empty", "beside/empty", "third"} {
		must(os.MkdirAll(filepath.Join(root, folder), 0o777))
	}
	for file, text := range map[string]string{"current/file": "inside", "current/sub/file": "below", "beside/note": "outside"} {
		must(os.WriteFile(filepath.Join(root, file), []byte(text), 0o666))
	}
	for link, target := range map[string]string{
		"to_note": "../beside/note", "to_new": "../beside/new", "out": "../beside", "absolute": root + "/beside", "chain": "out",
		"here": ".", "to_sub": "sub", "sub/up": "../file",
	} {
		must(os.Symlink(target, filepath.Join(root, "current", link)))
	}
	return root
}

// call runs src/calls.c. In the line and in WASM_DIRS, ROOT stands for the root.
func call(t *testing.T, root, folders, line string) outcome {
	command := program("calls_program", strings.Fields(strings.ReplaceAll(line, "ROOT", root))...)
	command.Dir, command.Env = filepath.Join(root, "current"), []string{"WASM_DIRS=" + strings.ReplaceAll(folders, "ROOT", root)}
	return run(t, command, "")
}

func listing(root string) (entries []string) {
	filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
		entries = append(entries, path+" "+fs.FormatFileInfo(fixture.Must(entry.Info())))
		return nil
	})
	return entries
}

func TestNoPathOrLinkLeadsOut(t *testing.T) {
	lines := []string{
		"read to_note", "stat to_note", "create to_note", "create to_new", "list out", "list ..", "stat ..", "lstat out/", "lstat here/..",
		"read_in sub ../../beside/note", "read_in here to_note", "raw_stat ROOT/beside/note", "raw_mkdir ROOT/beside/new", "raw_mkdir /",
		"touch to_note", "touch out/", "link out/ taken", "readlink out/", "symlink ROOT/beside made", "read_from sub ../../beside/note",
	}
	for _, way := range []string{"../beside", "out", "absolute", "chain", "here/../beside", "sub/../../beside", "ROOT/current/out", "ROOT/current/../beside"} {
		for _, line := range []string{
			"read WAY/note", "create WAY/note", "create WAY/new", "list WAY/empty", "stat WAY/note", "lstat WAY/note", "mkdir WAY/new", "mkdir WAY//new/",
			"rmdir WAY/empty", "unlink WAY/note", "rename WAY/note taken", "rename file WAY/given",
			"link WAY/note taken", "link file WAY/given", "symlink file WAY/made", "readlink WAY/note", "touch WAY/note",
		} {
			lines = append(lines, strings.ReplaceAll(line, "WAY", way))
		}
	}
	refusals := map[string]string{
		"read ROOT/beside/note": "No such file or directory",
		"rmdir ..":              "Directory not empty",
		"mkdir to_new/":         "File exists",
		"rename out/ taken":     "Not a directory",
		"rmdir out/":            "Not a directory",
		"rename .. taken":       "Resource busy",
	}
	for _, line := range lines {
		refusals[line] = "Operation not permitted"
	}
	root := newFolders(t)
	before := listing(root)
	for line, want := range refusals {
		t.Run(line, func(t *testing.T) { call(t, root, "", line).is(t, outcome{0, want + "\n", ""}) })
	}
	if after := listing(root); !slices.Equal(after, before) {
		t.Errorf("the files are now %q; want %q", after, before)
	}
}

func TestWhatStaysInsideOrIsGrantedWorks(t *testing.T) {
	for _, c := range []struct{ folders, line, want string }{
		{"", "read to_sub/file", "below ok"},
		{"", "read sub/up", "inside ok"},
		{"", "read to_sub/../file", "inside ok"},
		{"", "read ROOT/current/sub/up", "inside ok"},
		{"", "read_in to_sub file", "below ok"},
		{"", "create to_sub/new", "ok"},
		{"", "stat to_sub/", "ok"},
		{"", "list ROOT/current", "ok"},
		{"", "mkdir to_sub//new/", "ok"},
		{"", "rmdir here/sub/empty/", "ok"},
		{"", "rename to_sub/file ROOT/current/moved", "ok"},
		{"", "lstat to_note", "ok"},
		{"", "unlink to_note", "ok"},
		{"", "rename out moved", "ok"},
		{"", "readlink to_note", "ok"},
		{"", "link to_sub/file ROOT/current/again", "ok"},
		{"", "read_from to_sub ../file", "inside ok"},

		{"ROOT/beside", "read ROOT/beside/note", "outside ok"},
		{"ROOT/third::../beside/", "read ROOT/beside/note", "outside ok"},
		{"ROOT/current/out/", "read ROOT/current/out/note", "outside ok"},
		{"ROOT/beside", "rename file ROOT/beside/given", "ok"},
		{"ROOT/beside", "read file", "inside ok"},
		{"ROOT/beside", "read /file", "No such file or directory"},
		{"ROOT/beside", "list ROOT/beside/../third", "Operation not permitted"},
		{"ROOT/beside", "read_from ROOT/beside note", "outside ok"},
		{"ROOT/beside", "read_from ROOT note", "No such file or directory"},
		{"/", "read file", "inside ok"},
		{"/", "read ROOT/beside/note", "outside ok"},
	} {
		t.Run(c.folders+" "+c.line, func(t *testing.T) {
			call(t, newFolders(t), c.folders, c.line).is(t, outcome{0, c.want + "\n", ""})
		})
	}
}

func TestAFolderThatCannotBeGrantedIsAnError(t *testing.T) {
	call(t, newFolders(t), "absent", "stat file").is(t, outcome{2, "", `cannot open "absent" of WASM_DIRS: No such file`})
}
