package core

import (
	"context"
	"slices"
	"sync"
)

// semaphore gives out amounts of a resource in order of arrival.
type semaphore struct {
	mutex   sync.Mutex
	free    int64
	waiting []*claim
}

type claim struct {
	amount  int64
	granted chan struct{}
}

// tryTake does not pass one who waits.
func (s *semaphore) tryTake(amount int64) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.waiting) > 0 || amount > s.free {
		return false
	}
	s.free -= amount
	return true
}

// take waits for an amount, or for the context to end.
func (s *semaphore) take(ctx context.Context, amount int64) error {
	mine := &claim{amount, make(chan struct{})}
	s.change(func() { s.waiting = append(s.waiting, mine) })
	select {
	case <-mine.granted:
		return nil
	case <-ctx.Done():
	}
	s.change(func() {
		if place := slices.Index(s.waiting, mine); place >= 0 {
			s.waiting = slices.Delete(s.waiting, place, place+1)
		} else {
			s.free += amount
		}
	})
	return ctx.Err()
}

func (s *semaphore) release(amount int64) { s.change(func() { s.free += amount }) }

// change grants each claim that fits after an edit.
func (s *semaphore) change(edit func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for edit(); len(s.waiting) > 0 && s.waiting[0].amount <= s.free; s.waiting = s.waiting[1:] {
		s.free -= s.waiting[0].amount
		close(s.waiting[0].granted)
	}
}
