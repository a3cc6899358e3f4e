package buildsystem

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/internal/atomicfile"
	"rules_wasm_c/tools/port/internal/ccargs"
)

// renamedFolder has the public headers whose installed names are not the ends of their paths.
const renamedFolder = "_include"

// A library that carries this installs it too.
var testFramework = regexp.MustCompile(`^g(test|mock)/`)

// addInstalled notes the headers of a file or folder that the build installs at a destination.
func (s *Session) addInstalled(source, destination string) {
	filepath.WalkDir(source, func(file string, entry fs.DirEntry, err error) error {
		header, inside := s.inTree("", file)
		name, isIncluded := s.includeName(filepath.Join(destination, strings.TrimPrefix(file, source)))
		if err == nil && inside && isIncluded && !entry.IsDir() && !testFramework.MatchString(name) {
			s.recipe.Headers[header] = name
		}
		return nil
	})
}

// includeName is how users include a header that is installed at a path.
func (s *Session) includeName(destination string) (string, bool) {
	if at := strings.LastIndex(destination, s.prefix()); at >= 0 {
		destination = destination[at+len(s.prefix()):]
	}
	_, name, ok := strings.Cut("/"+destination, "/include/")
	return name, ok && ccargs.IsHeader(name)
}

// publish finds the folders from which users can include each public header.
func (s *Session) publish() error {
	folders := map[string]bool{}
	for _, header := range slices.Sorted(maps.Keys(s.recipe.Headers)) {
		name := s.recipe.Headers[header]
		folder, rest := header, name
		for rest != "." && path.Base(folder) == path.Base(rest) {
			folder, rest = path.Dir(folder), path.Dir(rest)
		}
		// What is left of the name may be a folder that users put on their path, as in include/NAME-2.
		if folder != header {
			folders[folder] = true
		}
		if matched := strings.TrimPrefix(name, rest+"/"); rest != "." && (folder == header || !strings.Contains(matched, "/")) {
			renamed := path.Join(renamedFolder, name)
			if err := s.copyWithin(header, renamed); err != nil {
				return err
			}
			folders[renamedFolder], s.recipe.Headers[renamed] = true, name
			delete(s.recipe.Headers, header)
		} else {
			s.recipe.Headers[header] = matched
		}
	}
	s.recipe.Includes = slices.Sorted(maps.Keys(folders))
	return nil
}

func (s *Session) copyWithin(from, to string) error {
	content, err := os.ReadFile(filepath.Join(s.recipe.Root, from))
	if err != nil {
		return err
	}
	return atomicfile.Replace(filepath.Join(s.recipe.Root, to), content)
}
