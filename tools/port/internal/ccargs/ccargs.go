// Package ccargs reads the command line of a C compiler.
package ccargs

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Option is a flag with its value, if it takes one. An input file has no flag.
type Option struct {
	Flag  string `json:",omitempty"`
	Value string `json:",omitempty"`
}

var (
	// The value of these may follow at once, or be the next argument.
	joinable = strings.Fields("-D -U -I -L -l -o -x -MF -MT -MQ -iquote -isystem -idirafter -imacros")
	separate = strings.Fields("-include -include-pch -isysroot -Xclang -Xlinker -Xpreprocessor -Xassembler -mllvm -target --param -arch -framework -rpath -u -z -T")
)

// Parse splits arguments into options.
func Parse(arguments []string) (options []Option) {
	for i := 0; i < len(arguments); i++ {
		argument := arguments[i]
		joined := slices.IndexFunc(joinable, func(flag string) bool { return strings.HasPrefix(argument, flag) })
		switch {
		case argument == "":
		case argument == "-" || argument[0] != '-':
			options = append(options, Option{Value: argument})
		case (slices.Contains(joinable, argument) || slices.Contains(separate, argument)) && i+1 < len(arguments):
			i++
			if arguments[i] != "" {
				options = append(options, Option{argument, arguments[i]})
			}
		case joined >= 0:
			options = append(options, Option{joinable[joined], argument[len(joinable[joined]):]})
		default:
			options = append(options, Option{Flag: argument})
		}
	}
	return options
}

// Arguments is the reverse of Parse.
func Arguments(options []Option) (arguments []string) {
	for _, option := range options {
		for _, word := range []string{option.Flag, option.Value} {
			if word != "" {
				arguments = append(arguments, word)
			}
		}
	}
	return arguments
}

// Expand puts the words of each @FILE in its place.
func Expand(arguments []string) (expanded []string) {
	for _, argument := range arguments {
		if name, ok := strings.CutPrefix(argument, "@"); ok {
			if text, err := os.ReadFile(name); err == nil {
				expanded = append(expanded, words(string(text))...)
				continue
			}
		}
		expanded = append(expanded, argument)
	}
	return expanded
}

// words splits at white space that no quote or backslash protects.
func words(text string) (all []string) {
	var word []byte
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			i++
			word = append(word, text[i])
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote != 0 || !strings.ContainsRune(" \t\r\n", rune(c)):
			word = append(word, c)
		case len(word) > 0:
			all, word = append(all, string(word)), nil
		}
	}
	if len(word) > 0 {
		all = append(all, string(word))
	}
	return all
}

// IsCXX tells a C++ source by its suffix, as wasm_sources does.
func IsCXX(name string) bool {
	return slices.Contains([]string{".cc", ".cpp", ".cxx", ".c++", ".C"}, filepath.Ext(name))
}

// IsSource is also true of C and of assembly.
func IsSource(name string) bool {
	return IsCXX(name) || slices.Contains([]string{".c", ".s", ".S"}, filepath.Ext(name))
}

// IsHeader is true of the files that wasm_sources takes as `hdrs` by default.
func IsHeader(name string) bool {
	return slices.Contains([]string{".h", ".inc", ".hh", ".hpp", ".hxx", ".inl", ".ipp", ".tcc"}, filepath.Ext(name))
}
