package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
)

// Standard names standard input or output.
const Standard = "-"

// Open opens a file or standard input.
func Open(path string) (*os.File, error) {
	if path == Standard {
		return os.Stdin, nil
	}
	return os.Open(path)
}

// InputName is how a message names an input.
func InputName(path string) string {
	if path == Standard {
		return "standard input"
	}
	return path
}

// Read reads an input for a component, and never much more than its capacity.
func Read(path string, capacity uint32) ([]byte, error) { return ReadInto(nil, path, capacity) }

// ReadInto is Read, and uses a buffer for as long as the input fits it.
func ReadInto(buffer []byte, path string, capacity uint32) ([]byte, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := bytes.NewBuffer(buffer[:0:len(buffer)])
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		position, _ := file.Seek(0, io.SeekCurrent)
		size := max(info.Size()-position, 0)
		if size > int64(capacity) {
			return nil, fmt.Errorf("the input is %d bytes, but the component takes at most %d", size, capacity)
		}
		content.Grow(int(size) + bytes.MinRead)
	}
	size, err := content.ReadFrom(io.LimitReader(file, int64(capacity)+1))
	if size > int64(capacity) {
		return nil, fmt.Errorf("the input is %d bytes or more, but the component takes at most %d", size, capacity)
	}
	return content.Bytes(), err
}

// IsTerminal reports whether a person is at the other end.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// RefuseKeyboard is for input that nobody could type.
func RefuseKeyboard(path string) error {
	if path == Standard && IsTerminal(os.Stdin) {
		return Usage("the input is binary, and standard input is a terminal. Name a file, or pipe one in")
	}
	return nil
}
