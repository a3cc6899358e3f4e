package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const usage = `Writes the first draft of third_party/NAME: BUILD.bazel, pin.bzl and VENDOR.md.

  bazel run @rules_wasm_c//tools/port -- --name NAME --source PATH --roots F,G [OPTION]...

  --name NAME        names the folder, the target and the sources' repository
  --source PATH      a folder of sources, or a release archive
  --roots F,G        the functions and variables that your code will use
  --url URL          where the archive is published; an archive needs it
  --version V        default: the number that ends the source's name
  --library FOLDER   look for sources only below this folder of the tree; by default,
                     everywhere but in folders of tests, examples and the like
  --headers FOLDER   the headers of another library, which this one includes
  --define M[=TEXT]  a macro for the library and its users
  --value VAR=TEXT   decides a variable of a config template; False leaves it undefined

The last four can be repeated.
`

type options struct {
	Name, Source, URL, Version            string
	Roots, Defines, Library, OtherHeaders []string
	Values                                map[string]string
}

var (
	repositoryName = regexp.MustCompile(`^[A-Za-z][\w.-]*$`)
	identifier     = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	endingVersion  = regexp.MustCompile(`(?:^|[-_])v?(\d+(?:\.\d+)+)(?:\.orig)?$`)
)

func parseOptions(arguments []string, workingFolder string) (*options, error) {
	o := &options{Values: map[string]string{}}
	flags := flag.NewFlagSet("port", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&o.Name, "name", "", "")
	flags.StringVar(&o.Source, "source", "", "")
	flags.StringVar(&o.URL, "url", "", "")
	flags.StringVar(&o.Version, "version", "", "")
	flags.Func("roots", "", func(list string) error {
		for root := range strings.SplitSeq(list, ",") {
			if root = strings.TrimSpace(root); !identifier.MatchString(root) {
				return errors.New("write C names with commas between them")
			}
			o.Roots = append(o.Roots, root)
		}
		return nil
	})
	flags.Func("library", "", func(folder string) error {
		o.Library = append(o.Library, path.Clean(folder))
		return nil
	})
	absolute := func(name string) string {
		if filepath.IsAbs(name) {
			return filepath.Clean(name)
		}
		return filepath.Join(workingFolder, name)
	}
	flags.Func("headers", "", func(folder string) error {
		o.OtherHeaders = append(o.OtherHeaders, absolute(folder))
		_, err := os.ReadDir(absolute(folder))
		return err
	})
	flags.Func("define", "", func(macro string) error {
		if name, _, _ := strings.Cut(macro, "="); !identifier.MatchString(name) {
			return errors.New("write MACRO or MACRO=TEXT")
		}
		o.Defines = append(o.Defines, macro)
		return nil
	})
	flags.Func("value", "", func(assignment string) error {
		name, text, ok := strings.Cut(assignment, "=")
		if !ok || !identifier.MatchString(name) {
			return errors.New("write VARIABLE=TEXT")
		}
		o.Values[name] = text
		return nil
	})
	if err := errors.Join(flags.Parse(arguments), checkText(arguments)); err != nil {
		return nil, fmt.Errorf("%w\n\n%s", err, usage)
	}
	switch {
	case flags.NArg() > 0:
		return nil, fmt.Errorf("%q belongs to no option. Put quotes around a value that has a space\n\n%s", flags.Arg(0), usage)
	case o.Name == "" || o.Source == "" || len(o.Roots) == 0:
		return nil, fmt.Errorf("--name, --source and --roots are required\n\n%s", usage)
	case !repositoryName.MatchString(o.Name):
		return nil, fmt.Errorf("--name %q cannot name a repository. Start with a letter, and use only letters, digits, _, - and dots", o.Name)
	}

	slices.Sort(o.Roots)
	o.Roots = slices.Compact(o.Roots)
	o.Source = absolute(o.Source)
	if match := endingVersion.FindStringSubmatch(archiveSuffix.ReplaceAllString(filepath.Base(o.Source), "")); o.Version == "" && match != nil {
		o.Version = match[1]
	}
	return o, nil
}

func checkText(arguments []string) error {
	for _, argument := range arguments {
		if !utf8.ValidString(argument) || strings.ContainsFunc(argument, unicode.IsControl) {
			return fmt.Errorf("%q is not one line of UTF-8 text. Take out its control characters", argument)
		}
	}
	return nil
}

// Folder is the draft's package.
func (o *options) Folder() string { return "third_party/" + o.Name }
