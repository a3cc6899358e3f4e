package cli

import (
	"bytes"
	"cmp"
	"os"
	"unicode/utf8"

	"rules_wasm_c/internal/atomicfile"
)

// ErrTerminal refuses to garble a terminal.
var ErrTerminal = Usage("the output is binary, and would go to a terminal. Name a file with -o, or use a pipe")

// Write writes a file whole or not at all, or writes to standard output, a pipe or a device.
func Write(path string, content []byte) error {
	info, err := stat(path, os.Stdout)
	// A link such as /dev/stdout may lead to a file that the shell appends to.
	if standard, _ := os.Stdout.Stat(); path == Standard || (err == nil && !isPlainFile(path) && os.SameFile(info, standard)) {
		return stream(os.Stdout, content)
	}
	if err == nil && !info.Mode().IsRegular() {
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return cmp.Or(stream(device, content), device.Close())
	}
	writing.RLock()
	defer writing.RUnlock()
	return atomicfile.Replace(path, content)
}

// Create writes a new file whole or not at all. It fails with fs.ErrExist if the path is taken.
func Create(path string, content []byte) error {
	writing.RLock()
	defer writing.RUnlock()
	return atomicfile.Create(path, content)
}

func isPlainFile(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular()
}

func stream(file *os.File, content []byte) error {
	if IsTerminal(file) && (!utf8.Valid(content) || bytes.ContainsFunc(content, func(r rune) bool { return isControl(r) && r != '\r' })) {
		return ErrTerminal
	}
	_, err := file.Write(content)
	return err
}
