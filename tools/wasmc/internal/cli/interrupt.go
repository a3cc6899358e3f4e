package cli

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// writing is held for reading while a temporary file exists.
var writing sync.RWMutex

// scratchFolders has the path of each folder that a signal must not leave behind.
var scratchFolders sync.Map

// Scratch makes a folder within another, or "" for the system's. The caller removes it, or else a signal does.
func Scratch(parent string) (string, error) {
	writing.RLock()
	defer writing.RUnlock()
	folder, err := os.MkdirTemp(parent, "wasmc-*.tmp")
	if err == nil {
		scratchFolders.Store(folder, nil)
	}
	return folder, err
}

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
		for folder := range scratchFolders.Range {
			os.RemoveAll(folder.(string))
		}
		// A shell stops its script only if the signal itself ends the program.
		signal.Reset(kind)
		if self, err := os.FindProcess(os.Getpid()); err != nil || self.Signal(kind) != nil {
			os.Exit(128 + int(kind.(syscall.Signal)))
		}
	}()
}
