//go:build linux

package wasmc

import (
	"os"
	"testing"
)

func withSecret(t *testing.T) folder {
	f := newFolder(t, files{"note": []byte("S"), "in/own": []byte("o"), "other/file": []byte("f")})
	f.exits(0, `mkdir empty; ln -s .. in/up; ln -s "$PWD/note" in/absolute; ln -s own in/inner; ln -s ../new in/dangling; ln -s ../note other/out`)
	return f
}

const reach = `cd in; wasmc run "$REACH" `

func TestNoPathOrLinkLeadsACommandOutOfItsFolder(t *testing.T) {
	f := withSecret(t)
	before, _ := os.Stat(f.path("note"))
	f.prints(reach+"symlink ../note l read l .", "+-")
	for _, call := range []string{
		"read ../note .", "read up/note .", "read absolute .", `read "$OLDPWD/note" .`, `read "$PWD/../note" .`, `read "$PWD/up/note" .`,
		"write up/note x", "write absolute x", "write dangling x", "list up .", "list up/ .", "stat up/note .", "stat absolute .",
		"mkdir up/made .", "rmdir up/empty .", "unlink up/note .", "rename up/note taken", "rename own up/given",
		"link up/note taken", "link own up/given", "symlink own up/given", "symlink /etc taken", "touch up/note .", "touch absolute .",
	} {
		f.prints(reach+call, "-")
	}
	f.has("note", "S")
	f.holds(".", "in/absolute", "in/dangling", "in/inner", "in/l", "in/own", "in/up", "note", "other/file", "other/out")
	if after, _ := os.Stat(f.path("note")); !after.ModTime().Equal(before.ModTime()) {
		t.Error("the note was touched")
	}
}

func TestWithinItsFolderACommandCanDoAnything(t *testing.T) {
	f := withSecret(t)
	f.prints(reach+`read inner . read "$PWD/own" . nofollow inner . nofollow own . mkdir d . rename own "$PWD/d/own" link d/own hard append hard k touch hard .`, "o+o+-++++++")
	f.has("in/d/own", "ok")
	f.prints(reach+"unlink d . rmdir hard . rmdir d . unlink d/own . rmdir d . unlink up .", "---+++")
	f.prints(`umask 027; `+reach+"write made x; stat -c %a made", "+640\n")
}

func TestDirGrantsAnotherFolderAndNoMore(t *testing.T) {
	f := withSecret(t)
	f.prints(reach+`read ../other/file .`, "-")
	f.prints(reach+`--dir ../other read ../other/file . read "$OLDPWD/other/file" . read own . read /own . read ../other/out . read ../note .`, "f+f+o+---")
	f.prints(reach+`--dir "$OLDPWD/other" --dir . write "$OLDPWD/other/new" n read "$PWD/own" . read /own .`, "+o+-")
	f.has("other/new", "n")
	f.exits(1, reach+"--dir absent", "absent: no such file")
	f.exits(1, reach+"--dir /", "Give the folders below it")
	f.exits(2, `wasmc run "$PNG" --dir in`, "sees no files")
}
