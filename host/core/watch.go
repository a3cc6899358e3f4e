package core

import (
	"context"
	"sync"
)

// watch stops a machine when the context of its outermost call ends. It goes on watching
// between calls, so that only the first call with a context pays for that.
type watch struct {
	machine Machine

	mutex sync.Mutex      // held to write done, and by other goroutines to read it
	done  <-chan struct{} // of the latest outermost call

	registered <-chan struct{} // kept through calls whose context cannot end
	unregister func() bool
}

// follow is called while no code runs. The caller then checks whether the context has already ended.
func (w *watch) follow(ctx context.Context) {
	done := ctx.Done()
	w.mutex.Lock()
	w.done = done
	w.machine.SetStopped(false)
	w.mutex.Unlock()
	if done == nil || done == w.registered {
		return
	}
	if w.unregister != nil {
		w.unregister()
	}
	w.registered, w.unregister = done, context.AfterFunc(ctx, func() {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		if w.done == done {
			w.machine.SetStopped(true)
		}
	})
}

// alsoFollow runs a call that an import makes with a context of its own.
func (w *watch) alsoFollow(ctx context.Context, function *Function, stack []uint64) error {
	stopped := make(chan struct{})
	unregister := context.AfterFunc(ctx, func() {
		defer close(stopped)
		w.mutex.Lock()
		defer w.mutex.Unlock()
		w.machine.SetStopped(true)
	})
	defer func() {
		if !unregister() {
			<-stopped
		}
	}()
	return function.Run(stack)
}

// end lets go of the machine, which may then be freed.
func (w *watch) end() {
	if w.unregister != nil {
		w.unregister()
		w.mutex.Lock()
		defer w.mutex.Unlock()
		w.done = nil
	}
}
