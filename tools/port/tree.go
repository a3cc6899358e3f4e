package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// tree is the library's files, as Bazel will see them.
type tree struct {
	root   string
	files  []string // relative to root, in order
	hidden []string // folders that a BUILD file of their own takes out of a local tree
	pin    pin
}

// pin is either an archive's or a folder's.
type pin struct {
	SHA256, StripPrefix, Archive string
	Path                         string // from the module's folder, if it is inside that
}

func openTree(o *options, workspace, scratch string) (*tree, error) {
	t := &tree{root: o.Source, pin: pin{Path: o.Source}}
	info, err := os.Stat(o.Source)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%w. Give --source a folder or an archive on this machine", err)
	case !info.IsDir():
		if t.root, t.pin, err = unpack(o.Source, o.URL, filepath.Join(scratch, "unpacked")); err != nil {
			return nil, err
		}
	case o.URL != "":
		return nil, fmt.Errorf("%s is a folder, which has no checksum to pin --url by. Give --source the archive, or leave --url out", o.Source)
	default:
		if inside, err := filepath.Rel(workspace, o.Source); inside == "." {
			return nil, fmt.Errorf("--source is your module's own folder. Give it the library's, or list your own files in a cc_library")
		} else if err == nil && filepath.IsLocal(inside) {
			t.pin.Path = inside
		}
	}
	err = fs.WalkDir(os.DirFS(t.root), ".", t.visit)
	slices.Sort(t.files)
	return t, err
}

func (t *tree) visit(name string, entry fs.DirEntry, err error) error {
	switch {
	case err != nil || name == ".":
		return err
	case entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
		return fs.SkipDir
	case entry.IsDir() && t.pin.Path != "" && (t.isFile(name+"/BUILD") || t.isFile(name+"/BUILD.bazel")):
		t.hidden = append(t.hidden, name)
		return fs.SkipDir
	case t.isFile(name):
		t.files = append(t.files, name)
	}
	return nil
}

func (t *tree) isFile(name string) bool {
	info, err := os.Stat(filepath.Join(t.root, name))
	return err == nil && info.Mode().IsRegular()
}

// read is for searches, in which a file that cannot be read has no match.
func (t *tree) read(name string) string { return readFrom(t.root, name) }

// readFrom also takes an absolute path.
func readFrom(root, name string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(root, name)
	}
	text, _ := os.ReadFile(name)
	return string(text)
}

func (t *tree) has(name string) bool {
	_, found := slices.BinarySearch(t.files, name)
	return found
}

func isBelow(name, folder string) bool { return folder == "." || strings.HasPrefix(name, folder+"/") }
