package core

import "context"

// smallJob is the most memory of a job that never waits behind larger ones.
const smallJob = 64 << 20

// Budget bounds the memory that the instances of several pools touch together. Three quarters are for
// any job, an eighth is kept for small jobs, and an eighth for instances that rest between jobs.
// A job that needs more than the three quarters takes them all, so no other large one runs beside it.
type Budget struct {
	jobs    lanes
	resting *semaphore
}

// NewBudget makes a budget of so many bytes.
func NewBudget(bytes int64) *Budget {
	eighth := max(bytes/8, 1)
	return &Budget{newLanes(6*eighth, eighth), &semaphore{free: eighth}}
}

// lanes share out a resource in order of arrival, with a reserve that only small jobs may use.
type lanes struct {
	main, reserve         *semaphore
	mainSize, reserveSize int64
}

func newLanes(main, reserve int64) lanes {
	return lanes{&semaphore{free: main}, &semaphore{free: reserve}, main, reserve}
}

// take waits for an amount, or for the context to end.
func (l *lanes) take(ctx context.Context, amount int64, small bool) (release func(), err error) {
	lane, amount := l.main, min(amount, l.mainSize)
	// tryTake does not pass a job that waits, so small jobs cannot keep a large one out for ever.
	if !lane.tryTake(amount) {
		if small && amount <= l.reserveSize {
			lane = l.reserve
		}
		if err := lane.take(ctx, amount); err != nil {
			return nil, err
		}
	}
	return func() { lane.release(amount) }, nil
}
