package engine

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"time"
)

// Closing an instance gives its memory back. That happens once it has rested
// for idleTime, and for a busy one, when a use ends past its lifetime.
const (
	idleTime = time.Second
	lifetime = 10 * time.Second
)

// Pool lends instances of one module to any number of goroutines, and replaces those
// that trap. Set its fields before the first use.
type Pool struct {
	*Lazy
	// Limit is how many instances may exist at once; by default, GOMAXPROCS.
	Limit int
	// Host serves the imports of every instance.
	Host Host

	mutex sync.Mutex
	slots chan struct{}
	idle  []*Instance
}

// NewPool does no work.
func NewPool(wasm []byte) *Pool { return &Pool{Lazy: NewLazy(wasm)} }

// Use lends an instance for the length of a call, after which no view of its memory may be
// used. It waits for a free one, or for the context to end. The instance may be a used one.
func (p *Pool) Use(ctx context.Context, use func(*Instance) error) (err error) {
	p.mutex.Lock()
	if p.slots == nil {
		p.slots = make(chan struct{}, cmp.Or(max(p.Limit, 0), runtime.GOMAXPROCS(0)))
	}
	p.mutex.Unlock()
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
	case <-ctx.Done():
		return ctx.Err()
	}
	instance := p.take()
	if instance == nil {
		if instance, err = p.Instantiate(ctx, p.Host); err != nil {
			return err
		}
	}
	defer p.rest(instance)
	return use(instance)
}

// take prefers the instance that was used last, so that the others time out.
func (p *Pool) take() *Instance {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	instance := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	instance.expiry.Stop()
	return instance
}

func (p *Pool) rest(instance *Instance) {
	if instance.IsClosed() || time.Since(instance.made) > lifetime {
		instance.Close(context.Background())
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, instance)
	instance.expiry = time.AfterFunc(idleTime, func() {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		if index := slices.Index(p.idle, instance); index >= 0 {
			p.idle = slices.Delete(p.idle, index, index+1)
			instance.Close(context.Background())
		}
	})
}
