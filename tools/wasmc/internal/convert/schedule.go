package convert

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// schedule starts the jobs in order, with at most so many workers and so much
// memory in use. A job that needs more than all of the memory runs alone.
func schedule[Job any](jobs []Job, workers int, memory int64, needs func(Job) int64, do func(job Job, need int64)) {
	slots, bytes := make(chan struct{}, workers), semaphore.NewWeighted(memory)
	var running sync.WaitGroup
	for _, job := range jobs {
		need := needs(job)
		slots <- struct{}{}
		_ = bytes.Acquire(context.Background(), min(need, memory)) // It fails only when its context ends.
		running.Go(func() {
			do(job, need)
			bytes.Release(min(need, memory))
			<-slots
		})
	}
	running.Wait()
}
