// Package selection works out which files of a library its roots need.
package selection

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
)

// File is what one source file defines and uses.
type File struct {
	Path    string // in the upstream tree
	Defines []string
	Weak    []string // those of Defines that another definition overrides
	Data    []string // those of Defines that are no functions
	Uses    []string
	Error   string // the compiler's message, if the file does not compile for the target
}

var firstError = regexp.MustCompile(`error: .*`)

// FirstError is the gist of Error.
func (f File) FirstError() string { return firstError.FindString(f.Error) }

// SymbolsRequest describes one source file.
type SymbolsRequest struct {
	Path    string
	Compile []string // a command that writes Object
	Object  string
	NM      string
	Dir     string // where the commands run, if not here; Object must then be absolute
	Output  string
}

// WriteSymbols writes the result of ReadSymbols as JSON.
func WriteSymbols(request *SymbolsRequest) error {
	defer os.Remove(request.Object)
	file, err := ReadSymbols(request)
	if err != nil {
		return err
	}
	data, err := json.Marshal(file)
	if err != nil {
		return err
	}
	return os.WriteFile(request.Output, data, 0o666)
}

// ReadSymbols compiles a file. A source that does not compile is no error
// here, since upstream's library may hold files for other platforms.
func ReadSymbols(request *SymbolsRequest) (File, error) {
	file := File{Path: request.Path}
	message, err := request.command(request.Compile...).CombinedOutput()
	if exit := new(exec.ExitError); errors.As(err, &exit) && exit.ExitCode() == 1 {
		file.Error = string(message)
		return file, nil
	} else if err != nil {
		return file, fmt.Errorf("the compiler failed on %s: %w\n%s", request.Path, err, message)
	}
	err = file.readListing(request.command(request.NM, "--extern-only", "--portability", request.Object))
	return file, err
}

func (r *SymbolsRequest) command(arguments ...string) *exec.Cmd {
	command := exec.Command(arguments[0], arguments[1:]...)
	command.Dir = r.Dir
	return command
}

func (f *File) readListing(nm *exec.Cmd) error {
	listing, err := nm.Output()
	if err != nil {
		return fmt.Errorf("llvm-nm failed on %s: %w", f.Path, err)
	}
	for line := range strings.Lines(string(listing)) {
		switch fields := strings.Fields(line); {
		case len(fields) < 2, fields[1] == "w", fields[1] == "v": // A weak reference needs no definition.
		case fields[1] == "U":
			f.Uses = append(f.Uses, fields[0])
		default:
			f.Defines = append(f.Defines, fields[0])
			if fields[1] == "W" || fields[1] == "V" {
				f.Weak = append(f.Weak, fields[0])
			}
			if fields[1] != "W" && fields[1] != "T" {
				f.Data = append(f.Data, fields[0])
			}
		}
	}
	return nil
}

// Functions returns those that some objects and archives define.
func Functions(nm string, files []string) (map[string]bool, error) {
	all, functions := File{Path: strings.Join(files, " ")}, map[string]bool{}
	if len(files) == 0 {
		return functions, nil
	}
	err := all.readListing(exec.Command(nm, append([]string{"--extern-only", "--defined-only", "--portability"}, files...)...))
	for _, symbol := range all.Defines {
		functions[symbol] = true
	}
	for _, symbol := range all.Data {
		delete(functions, symbol)
	}
	return functions, err
}
