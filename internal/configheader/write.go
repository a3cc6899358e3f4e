// Package configheader fills CMake, Meson and Autoconf header templates, from stated
// values and from questions put to the target's compiler.
package configheader

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Request describes one header. The maps are keyed by the template's variables.
type Request struct {
	Template string
	Format   string
	Values   map[string]Value
	Headers  map[string]string
	Symbols  map[string]Probe
	Sizes    map[string]Probe
	Compiler []string // the command, with the target's flags
	Link     Link
	Output   string
}

// Write runs the probes and writes the header.
func Write(request *Request) error {
	template, err := os.ReadFile(request.Template)
	if err != nil {
		return err
	}
	if len(request.Headers)+len(request.Symbols)+len(request.Sizes) > 0 {
		if err := request.probe(); err != nil {
			return err
		}
	}
	header, err := Fill(string(template), request.Format, request.Values)
	if err != nil {
		return fmt.Errorf("%s: %w", request.Template, err)
	}
	return os.WriteFile(request.Output, []byte(header), 0o666)
}

func (r *Request) probe() error {
	scratch, err := os.MkdirTemp(filepath.Dir(r.Output), "probe")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	p := Prober{Command: r.Compiler, Scratch: scratch, Link: r.Link}
	if err := p.Check(); err != nil {
		return err
	}
	return errors.Join(ask(r.Values, r.Headers, p.Header), ask(r.Values, r.Symbols, p.Symbol), ask(r.Values, r.Sizes, p.Size))
}

func ask[Question any](values map[string]Value, questions map[string]Question, answer func(Question) (Value, error)) (err error) {
	for variable, question := range questions {
		if values[variable], err = answer(question); err != nil {
			return fmt.Errorf("%s: %w", variable, err)
		}
	}
	return nil
}
