package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
	"unicode"
	"unicode/utf8"

	"rules_wasm_c/internal/atomicfile"
)

// writing is held for reading while a temporary file exists.
var writing sync.RWMutex

// exitBetweenWrites makes a signal wait for the files that are being written, and let no other start.
func exitBetweenWrites() {
	signals := make(chan os.Signal, 1)
	for _, kind := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(kind) {
			signal.Notify(signals, kind)
		}
	}
	go func() {
		kind := <-signals
		writing.Lock()
		// A shell stops its script only if the signal itself ends the program.
		signal.Reset(kind)
		if self, err := os.FindProcess(os.Getpid()); err != nil || self.Signal(kind) != nil {
			os.Exit(128 + int(kind.(syscall.Signal)))
		}
	}()
}

// ErrTerminal refuses to garble a terminal.
var ErrTerminal = Usage("the output is binary, and would go to a terminal. Name a file with -o, or use a pipe")

// Write writes a file whole or not at all, or writes to standard output, a pipe or a device.
func Write(path string, content []byte) error {
	info, err := stat(path, os.Stdout)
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

func isControl(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }

// Printable keeps a name from a file or module from giving orders to a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if isControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func stat(path string, standard *os.File) (fs.FileInfo, error) {
	if path == Standard {
		return standard.Stat()
	}
	return os.Stat(path)
}

// CheckOutputs refuses an output that is a folder, or one of the inputs by any name, link or redirection.
func CheckOutputs(inputs []string, outputs ...string) error {
	type input struct {
		path string
		fs.FileInfo
	}
	// os.SameFile has no key for a map, so this keeps the search short.
	type likeness struct {
		size     int64
		modified time.Time
	}
	alike := map[likeness][]input{}
	for _, path := range inputs {
		if info, err := stat(path, os.Stdin); err == nil && info.Mode().IsRegular() {
			key := likeness{info.Size(), info.ModTime()}
			alike[key] = append(alike[key], input{path, info})
		}
	}
	for _, path := range outputs {
		if path == "" {
			return Usage("the output has an empty name")
		}
		name, target := "standard output", Standard
		if path != Standard {
			name, target = "the output "+path, atomicfile.Target(path)
		}
		info, err := stat(target, os.Stdout)
		if strings.HasSuffix(path, "/") || (err == nil && info.IsDir()) {
			return Usage("%s is a folder. Name a file", name)
		}
		if err != nil {
			continue
		}
		candidates := alike[likeness{info.Size(), info.ModTime()}]
		if index := slices.IndexFunc(candidates, func(in input) bool { return os.SameFile(in.FileInfo, info) }); index >= 0 {
			return Usage("%s is the same file as %s, which would be lost. Choose another output", name, InputName(candidates[index].path))
		}
	}
	return nil
}

// Count writes a number with commas, as in 1,024.
func Count[T ~int | ~int64 | ~uint32 | ~uint64](number T) string {
	text := fmt.Sprint(number)
	for at := len(text) - 3; at > 0 && text[at-1] != '-'; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}
