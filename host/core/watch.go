package core

import (
	"context"
	"sync"
	"time"
)

// watchDelay is how late a watch may begin. To register with a context costs far more than a
// short call, so a run of such calls, each with a new context, registers only this often.
const watchDelay = time.Millisecond

// watch stops a machine when the context of its outermost call ends. It goes on between calls, so they need not begin or end it.
type watch struct {
	machine Machine

	mutex   sync.Mutex      // Only the instance's own goroutine may read done without it.
	done    <-chan struct{} // of the latest outermost call
	latest  context.Context // the latest that can end
	stopped bool

	timer      *time.Timer // while a registration is due
	registered <-chan struct{}
	unregister func() bool
}

// follow is called while no code runs. The caller then checks whether the context has already ended.
func (w *watch) follow(ctx context.Context, done <-chan struct{}) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.done = done; w.stopped {
		w.stopped = false
		w.machine.SetStopped(false)
	}
	if done == nil {
		return
	}
	if w.latest = ctx; done != w.registered && w.timer == nil {
		w.timer = time.AfterFunc(watchDelay, w.register)
	}
}

func (w *watch) register() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.timer = nil; w.latest == nil {
		return
	} else if w.unregister != nil {
		w.unregister()
	}
	done := w.latest.Done()
	w.registered, w.unregister = done, context.AfterFunc(w.latest, func() {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		if w.done == done {
			w.stop()
		}
	})
}

func (w *watch) stop() {
	w.stopped = true
	w.machine.SetStopped(true)
}

// alsoFollow runs a call that an import makes with a context of its own.
func (w *watch) alsoFollow(ctx context.Context, function *Function, stack []uint64) error {
	stopped := make(chan struct{})
	unregister := context.AfterFunc(ctx, func() {
		defer close(stopped)
		w.mutex.Lock()
		defer w.mutex.Unlock()
		w.stop()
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
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.done, w.latest = nil, nil
	if w.timer != nil {
		w.timer.Stop()
	}
	if w.unregister != nil {
		w.unregister()
	}
}
