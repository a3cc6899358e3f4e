package configheader

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/internal/libsymbols"
	"rules_wasm_c/internal/linkprobe"
)

// Probe is a symbol or type, and the headers that declare it.
type Probe struct {
	Name    string
	Headers []string
}

// Prober asks the target's compiler and linker. Nothing is run.
type Prober struct {
	Command []string
	Scratch string
	Link
}

// Link is what a module's symbols must link with. With no linker, a symbol need only be declared.
type Link struct {
	Linker    string
	Libraries []string
	WASI      bool
}

// refusal is the compiler's message for a program that does not compile.
type refusal string

func (r refusal) Error() string { return string(r) }

func (p Prober) object() string { return filepath.Join(p.Scratch, "probe.o") }

func (p Prober) compile(headers []string, code string) ([]byte, error) {
	var program strings.Builder
	for _, header := range headers {
		fmt.Fprintf(&program, "#include <%s>\n", header)
	}
	source, object := filepath.Join(p.Scratch, "probe.c"), p.object()
	if err := os.WriteFile(source, []byte(program.String()+code+"\n"), 0o666); err != nil {
		return nil, err
	}
	command := exec.Command(p.Command[0], slices.Concat(p.Command[1:], []string{"-fno-lto", "-w", "-c", source, "-o", object})...)
	message, err := command.CombinedOutput()
	if exit := new(exec.ExitError); errors.As(err, &exit) && exit.ExitCode() == 1 {
		return nil, refusal(message)
	} else if err != nil {
		return nil, fmt.Errorf("the compiler failed: %w\n%s", err, message)
	}
	return os.ReadFile(object)
}

func (p Prober) compiles(headers []string, code string) (Value, error) {
	_, err := p.compile(headers, code)
	if errors.As(err, new(refusal)) {
		return Value{}, nil
	}
	return Value{Text: "1", On: true}, err
}

// Check refuses a compiler that does not work, which would otherwise answer no to everything.
func (p Prober) Check() error {
	if _, err := p.compile([]string{"stddef.h"}, "size_t probe;"); err != nil {
		return fmt.Errorf("the target's compiler cannot compile an empty program:\n%w", err)
	}
	return nil
}

// Header is on if the header exists.
func (p Prober) Header(name string) (Value, error) {
	return p.compiles([]string{name}, "int probe;")
}

// Symbol is on if the headers declare the name and, if it is a function or a variable, it links with no import.
func (p Prober) Symbol(probe Probe) (Value, error) {
	declared, err := p.Declared(probe)
	if err != nil || !declared.On || p.Linker == "" || isJump.MatchString(probe.Name) {
		return declared, err
	}
	if hasAddress, err := p.compiles(probe.Headers, fmt.Sprintf("void* probe(void) { return (void*)&%s; }", probe.Name)); err != nil || !hasAddress.On {
		return declared, err
	}
	linker := linkprobe.Linker{Program: p.Linker, Scratch: p.Scratch, WASI: p.WASI}
	undefined, err := linker.Undefined(append([]string{p.object()}, p.Libraries...), []string{"probe"})
	if len(undefined) > 0 {
		return Value{}, err
	}
	return declared, err
}

// The compiler lowers calls of these, which have no address.
var isJump = regexp.MustCompile("^" + libsymbols.Jump + "$")

// Declared is on if the headers declare the name.
func (p Prober) Declared(probe Probe) (Value, error) {
	return p.compiles(probe.Headers, fmt.Sprintf(
		"#if !defined(%[1]s) && !__has_builtin(%[2]s)\nint probe = sizeof(__typeof__(%[1]s) *);\n#endif",
		probe.Name, builtinName(probe.Name)))
}

// builtinName keeps library functions that the compiler knows, such as strlen, from passing without a header.
func builtinName(symbol string) string {
	if strings.HasPrefix(symbol, "__builtin_") {
		return symbol
	}
	return "not_a_builtin"
}

var sizeInObject = regexp.MustCompile(`size\[0*(\d+)\]`)

// Size has the compiler spell the size out in a string of the object file.
func (p Prober) Size(probe Probe) (Value, error) {
	var digits strings.Builder
	for place := 1_000_000_000; place > 0; place /= 10 {
		fmt.Fprintf(&digits, "'0' + sizeof(%s) / %d %% 10, ", probe.Name, place)
	}
	object, err := p.compile(slices.Concat([]string{"stddef.h", "stdint.h"}, probe.Headers),
		"char probe[] = {'s', 'i', 'z', 'e', '[', "+digits.String()+"']'};")
	if err != nil {
		return Value{}, fmt.Errorf("%q has no size on the target. Name its header in `sizes`, as \"header.h:%s\":\n%w", probe.Name, probe.Name, err)
	}
	match := sizeInObject.FindSubmatch(object)
	if match == nil {
		return Value{}, fmt.Errorf("the compiler's object file does not show the size of %q. State it in `values`", probe.Name)
	}
	return Value{Text: string(match[1]), On: true}, nil
}
