package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"rules_wasm_c/test/fixture"
)

// writeInputs gives the contenders the scripts, and as their text the text files of Go's own sources, with a space for each byte that is not plain ASCII.
func writeInputs(folder string, size int) error {
	for _, script := range fixture.Paths("scripts") {
		if err := os.WriteFile(filepath.Join(folder, filepath.Base(script)), fixture.Must(os.ReadFile(script)), 0o666); err != nil {
			return err
		}
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("the benchmark needs go on PATH: %w", err)
	}
	var text []byte
	sources := os.DirFS(filepath.Join(string(bytes.TrimSpace(root)), "src"))
	err = fs.WalkDir(sources, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || len(text) >= size || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(sources, path)
		if !bytes.Contains(content, []byte{0}) {
			text = append(text, content...)
		}
		return err
	})
	if err != nil {
		return err
	} else if len(text) < size {
		return fmt.Errorf("the sources of Go have only %d bytes. Lower -largest", len(text))
	}
	for n, b := range text {
		if b > '~' || b < ' ' && b != '\n' && b != '\t' {
			text[n] = ' '
		}
	}
	return os.WriteFile(filepath.Join(folder, "text"), text[:size], 0o666)
}
