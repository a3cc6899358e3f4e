package cli

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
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
