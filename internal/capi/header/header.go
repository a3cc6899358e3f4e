// Package header asks clang what some C headers declare. It parses no C itself.
package header

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"rules_wasm_c/internal/capi"
)

// Reader runs the compiler.
type Reader struct {
	Compiler []string // a command that lacks only its input and output
	Headers  []string // as #include names them
	Scratch  string
	Dir      string // where the command runs, if not here
}

// Declarations are those of the headers and of all that they include.
type Declarations struct {
	Functions []*Function
	Enums     []*Enum
	Macros    []*Constant
	Symbols   []string // that the headers themselves define
}

// Function is a declaration, or the definition of a static one.
type Function struct {
	Name, Comment, File string
	Static              bool
	Type                *Type
}

// Kind says which fields of a Type are set.
type Kind int

// The kinds of type.
const (
	Unsupported Kind = iota
	Void
	Number
	Pointer
	Array
	Structure
	Prototype
)

// Type is a C type on wasm32.
type Type struct {
	Kind     Kind
	Spelling string
	Aliases  []string // the typedefs that it is written by, the outermost first
	Const    bool

	Scalar capi.Kind
	Char   bool // plain char, and neither signed nor unsigned char
	Enum   *Enum

	Element *Type
	Count   uint32 // of an array, or of a pointer that is written as one

	Record *Record

	Result     *Type
	Parameters []*Member
	Variadic   bool
}

// Member is a parameter or a field.
type Member struct {
	Name, Comment string
	Type          *Type
	Offset        uint32
}

// Record is a struct or a union.
type Record struct {
	Name, Comment string
	// Regular is set for a complete struct with no bit-field or nameless member. No other has Fields.
	Regular bool
	Fields  []*Member
	Size    uint32

	spelling string
}

// Enum has no Name unless it has a tag or a typedef.
type Enum struct {
	Name, Comment, File string
	Kind                capi.Kind
	Members             []*Constant

	spelling string
}

// Constant is a member of an enum, or a macro that stands for a number or a string.
type Constant struct {
	Name, Comment, File string
	Kind                capi.Kind
	Value               string
}

// Read compiles the headers a few times.
func (r *Reader) Read() (*Declarations, error) {
	for _, name := range r.Headers {
		if strings.ContainsAny(name, "\"\n\r") {
			return nil, fmt.Errorf("`api` has %q, which no #include can name. Rename the file", name)
		}
	}
	// Only a typedef is dumped with the structure of its type, so the second dump has one for each function and field.
	first, err := r.dump("")
	if err != nil {
		return nil, err
	}
	unit, err := r.dump(first.probes())
	if err != nil {
		return nil, err
	}
	listing, err := r.run("", "-fsyntax-only", "-Xclang", "-ast-list")
	if err != nil {
		return nil, err
	}
	declared := unit.declarations(strings.Split(string(listing), "\n"))
	if declared.Macros, err = r.macros(); err != nil {
		return nil, err
	}
	return declared, r.measure(declared, unit.recordList)
}

// Check only compiles the headers.
func (r *Reader) Check() error {
	_, err := r.run("", "-fsyntax-only")
	return err
}

// IsListed reports whether a file is one of the headers themselves.
func (r *Reader) IsListed(file string) bool {
	file = "/" + filepath.ToSlash(filepath.Clean(file))
	return slices.ContainsFunc(r.Headers, func(name string) bool {
		return strings.HasSuffix(file, "/"+strings.TrimPrefix(filepath.Clean(name), "/"))
	})
}

// Includes is the start of any file that uses the headers.
func (r *Reader) Includes() string {
	text := "#include <stddef.h>\n"
	for _, name := range r.Headers {
		text += "#include \"" + name + "\"\n"
	}
	return text
}

// refusal is the compiler's.
type refusal struct{ message string }

func (r *refusal) Error() string {
	return "the headers in `api` do not compile as C. List each by a name that #include finds, after those that it needs, " +
		"and put any C++ within #ifdef __cplusplus.\n" + r.message
}

func (r *Reader) run(source string, flags ...string) ([]byte, error) {
	file := filepath.Join(r.Scratch, "api.c")
	if err := os.WriteFile(file, []byte(r.Includes()+source), 0o666); err != nil {
		return nil, err
	}
	command := exec.Command(r.Compiler[0], slices.Concat(r.Compiler[1:], []string{"-w", "-fno-color-diagnostics"}, flags, []string{file})...)
	var message bytes.Buffer
	command.Dir, command.Stderr = r.Dir, &message
	output, err := command.Output()
	if exit := new(exec.ExitError); errors.As(err, &exit) && exit.ExitCode() == 1 {
		return nil, &refusal{message.String()}
	} else if err != nil {
		return nil, fmt.Errorf("the compiler failed: %w\n%s", err, &message)
	}
	return output, nil
}
