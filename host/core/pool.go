package core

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

// anyJob is what even the least job is taken to touch: the stack, static data and a few huge pages.
const anyJob = 8 << 20

// Pool lends instances of one module to any number of goroutines, and replaces those
// that trap. Set its fields before the first use.
type Pool struct {
	// Source makes the instances.
	Source Source
	// Limit is how many instances may exist at once. By default it is GOMAXPROCS, and as many again for small jobs; see UseShare.
	Limit int
	// Budget, if it is set, bounds the memory of this pool's instances together with others'.
	Budget *Budget

	prepare sync.Once
	memory  int64 // the most that an instance can touch
	slots   lanes

	mutex sync.Mutex
	idle  []*pooled
}

type pooled struct {
	*Instance
	made   time.Time
	expiry *time.Timer // while it rests
	held   int64       // of the budget for resting instances
}

// Use lends an instance for the length of a call, after which no view of its memory may be
// used. It waits for a free one, or for the context to end. The instance may be a used one.
func (p *Pool) Use(ctx context.Context, use func(*Instance) error) error {
	return p.UseShare(ctx, 1, use)
}

// UseShare is Use for a job that touches only a share, from 0 to 1, of the module's memory.
// It takes that much of the budget. A job of up to 64 MiB does not wait behind larger ones.
func (p *Pool) UseShare(ctx context.Context, share float64, use func(*Instance) error) error {
	memory, err := p.Source.Prepare(ctx)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	p.prepare.Do(func() { p.makeSlots(memory) })
	need := min(anyJob+int64(max(min(share, 1), 0)*float64(p.memory)), p.memory)
	if p.Budget != nil {
		release, err := p.Budget.jobs.take(ctx, need, need <= smallJob)
		if err != nil {
			return err
		}
		defer release()
	}
	release, err := p.slots.take(ctx, 1, need <= smallJob)
	if err != nil {
		return err
	}
	defer release()

	instance := p.take()
	if instance == nil {
		made, err := p.Source.New(ctx)
		if err != nil {
			return err
		}
		instance = &pooled{Instance: made, made: time.Now()}
	}
	defer p.rest(instance, need)
	return use(instance.Instance)
}

func (p *Pool) makeSlots(memory int64) {
	p.memory = memory
	switch processors := int64(runtime.GOMAXPROCS(0)); {
	case p.Limit > 0:
		p.slots = newLanes(int64(p.Limit), 0)
	case p.memory <= smallJob:
		p.slots = newLanes(processors, 0)
	default:
		p.slots = newLanes(processors, processors)
	}
}

// take prefers the instance that was used last, so that the others time out.
func (p *Pool) take() *pooled {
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

func (p *Pool) rest(instance *pooled, touched int64) {
	if instance.IsClosed() || time.Since(instance.made) > lifetime || !p.hold(instance, touched) {
		p.close(instance)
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
			p.close(instance)
		}
	})
}

// hold reports whether the budget has room for the pages that an instance would keep.
func (p *Pool) hold(instance *pooled, touched int64) bool {
	if p.Budget != nil && touched > instance.held {
		if !p.Budget.resting.tryTake(touched - instance.held) {
			return false
		}
		instance.held = touched
	}
	return true
}

func (p *Pool) close(instance *pooled) {
	instance.Close(context.Background())
	if instance.held > 0 {
		p.Budget.resting.release(instance.held)
	}
}
