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

const usage = `Ports a C or C++ library: writes third_party/NAME, and builds a module of it.

  bazel run @rules_wasm_c//tools/port -- --name NAME --source PATH [OPTION]...

  --name NAME        names the folder, the target and the sources' repository
  --source PATH      a folder of sources, or a release archive
  --url URL          where the archive is published; an archive needs it
  --version V        default: the number that ends the source's name, or else the build's
  --exports F,G      what the module exports; default: the library's public functions
  --roots F,G        what your own code will use; with these, it only drafts the library
  --build B          cmake, meson, configure, none, or the path of a build file in the tree;
                     default: the first that works
  --option=TEXT      an argument for that build, such as -DWITH_X=OFF or --disable-x
  --library FOLDER   take sources only from below this folder of the tree; by default,
                     from everywhere but folders of tests, examples and the like
  --headers FOLDER   the headers of another library, which this one includes
  --define M[=TEXT]  a macro for the library and its users
  --value VAR=TEXT   decides a variable of a config template; False leaves it undefined

The last five can be repeated.
`

type options struct {
	Name, Source, URL, Version, Build string
	Roots                             []string // from --roots or --exports
	WantsModule                       bool
	BuildOptions, Defines             []string
	Library, OtherHeaders             []string
	Values                            map[string]string
}

var (
	repositoryName = regexp.MustCompile(`^[A-Za-z][\w.-]*$`)
	identifier     = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	endingVersion  = regexp.MustCompile(`(?:^|[-_])v?(\d+(?:\.\d+)+)(?:[+~][a-z]+\d*)?(?:\.orig)?$`)
)

func parseOptions(arguments []string, workingFolder string) (*options, error) {
	o := &options{Values: map[string]string{}}
	flags := flag.NewFlagSet("port", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&o.Name, "name", "", "")
	flags.StringVar(&o.Source, "source", "", "")
	flags.StringVar(&o.URL, "url", "", "")
	flags.StringVar(&o.Version, "version", "", "")
	flags.StringVar(&o.Build, "build", "", "")
	// The flag package would stop at the first bad value.
	var problems []error
	option := func(name string, set func(string) error) {
		flags.Func(name, "", func(value string) error {
			if err := set(value); err != nil {
				problems = append(problems, fmt.Errorf("--%s %q: %w", name, value, err))
			}
			return nil
		})
	}
	var roots, exports []string
	for name, symbols := range map[string]*[]string{"roots": &roots, "exports": &exports} {
		option(name, func(list string) error {
			for symbol := range strings.SplitSeq(list, ",") {
				if symbol = strings.TrimSpace(symbol); !identifier.MatchString(symbol) {
					return errors.New("write C names with commas between them")
				}
				*symbols = append(*symbols, symbol)
			}
			return nil
		})
	}
	option("option", func(text string) error {
		o.BuildOptions = append(o.BuildOptions, text)
		return nil
	})
	option("library", func(folder string) error {
		o.Library = append(o.Library, path.Clean(folder))
		return nil
	})
	absolute := func(name string) string {
		if filepath.IsAbs(name) {
			return filepath.Clean(name)
		}
		return filepath.Join(workingFolder, name)
	}
	option("headers", func(folder string) error {
		o.OtherHeaders = append(o.OtherHeaders, absolute(folder))
		_, err := os.ReadDir(absolute(folder))
		return err
	})
	option("define", func(macro string) error {
		if name, _, _ := strings.Cut(macro, "="); !identifier.MatchString(name) {
			return errors.New("write MACRO or MACRO=TEXT")
		}
		o.Defines = append(o.Defines, macro)
		return nil
	})
	option("value", func(assignment string) error {
		name, text, ok := strings.Cut(assignment, "=")
		if !ok || !identifier.MatchString(name) {
			return errors.New("write VARIABLE=TEXT")
		}
		o.Values[name] = text
		return nil
	})
	if err := flags.Parse(arguments); err != nil {
		return nil, fmt.Errorf("%w\n\n%s", errors.Join(append(problems, err)...), usage)
	}
	refuse := func(isWrong bool, format string, arguments ...any) {
		if isWrong {
			problems = append(problems, fmt.Errorf(format, arguments...))
		}
	}
	refuse(flags.NArg() > 0, "%q belongs to no option. Put quotes around a value that has a space", flags.Arg(0))
	refuse(flags.NArg() == 0 && (o.Name == "" || o.Source == ""), "--name and --source are required")
	refuse(o.Name != "" && !repositoryName.MatchString(o.Name), "--name %q cannot name a repository. Start with a letter, and use only letters, digits, _, - and dots", o.Name)
	refuse(roots != nil && exports != nil, "--roots drafts no module, so it does not go with --exports. Keep one")
	refuse(o.Build == noBuild && o.BuildOptions != nil, "--option needs a build to go to. Take it out, or choose another --build")
	if err := errors.Join(append(problems, checkText(arguments))...); err != nil {
		return nil, fmt.Errorf("%w\n\n%s", err, usage)
	}

	o.Roots, o.WantsModule = sortedSet(append(roots, exports...)), roots == nil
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

// RootsOption is the one that gave the roots.
func (o *options) RootsOption() string {
	if o.WantsModule {
		return "--exports"
	}
	return "--roots"
}

func (o *options) compilerFlags() (flags []string) {
	for _, macro := range o.Defines {
		flags = append(flags, "-D"+macro)
	}
	for _, folder := range o.OtherHeaders {
		flags = append(flags, "-isystem", folder)
	}
	return flags
}

// isChosen reports whether --library lets a source in.
func (o *options) isChosen(source string) bool {
	return len(o.Library) == 0 || slices.ContainsFunc(o.Library, func(folder string) bool { return isBelow(source, folder) })
}
