package core

import (
	"context"
	"runtime"
	"testing"
	"testing/synctest"
	"time"
)

// gibibyteSource stands for a module with that much memory, so that a share of 1/1024 is a MiB.
type gibibyteSource struct{ Machine }

func (gibibyteSource) Prepare(context.Context) (int64, error) { return 1 << 30, nil }

func (s gibibyteSource) New(ctx context.Context) (*Instance, error) { return NewInstance(ctx, s), nil }

func (gibibyteSource) Close() error { return nil }

func gibibyte(budget *Budget) *Pool { return &Pool{Source: gibibyteSource{}, Budget: budget} }

type job struct {
	instance *Instance // once it runs
	end      chan struct{}
}

// start returns when the job runs or waits.
func start(t *testing.T, pool *Pool, mebibytes float64) *job {
	j := &job{end: make(chan struct{})}
	go pool.UseShare(t.Context(), (mebibytes-anyJob>>20)/1024, func(instance *Instance) error {
		j.instance = instance
		select {
		case <-j.end:
		case <-t.Context().Done():
		}
		return nil
	})
	synctest.Wait()
	return j
}

func (j *job) finish() {
	close(j.end)
	synctest.Wait()
}

func running(t *testing.T, want string, jobs ...*job) {
	t.Helper()
	got := ""
	for _, j := range jobs {
		got += map[bool]string{true: "runs ", false: "waits "}[j.instance != nil]
	}
	if got != want+" " {
		t.Errorf("got %q; want %q", got, want)
	}
}

func TestPoolsShareABudgetAndASmallJobPassesLargeOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget := NewBudget(800 << 20)
		one, other := gibibyte(budget), gibibyte(budget)
		first, second, past := start(t, one, 400), start(t, other, 400), start(t, one, 1000)
		small, smaller, third := start(t, other, 60), start(t, one, 30), start(t, one, 30)
		running(t, "runs waits waits runs runs waits", first, second, past, small, smaller, third)
		small.finish()
		first.finish()
		running(t, "runs waits runs", second, past, third)
		second.finish()
		running(t, "runs", past)
	})
}

func TestOnlyWhatFitsTheBudgetRests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := gibibyte(NewBudget(800 << 20))
		for range 2 {
			a, b, large := start(t, pool, 60), start(t, pool, 60), start(t, gibibyte(pool.Budget), 200)
			a.finish()
			b.finish()
			large.finish()
			if a.instance.IsClosed() || !b.instance.IsClosed() || !large.instance.IsClosed() {
				t.Errorf("closed: %t, %t, %t", a.instance.IsClosed(), b.instance.IsClosed(), large.instance.IsClosed())
			}
			time.Sleep(2 * idleTime)
		}
	})
}

func TestWithNoBudgetASmallJobPassesLargeOnesToo(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	synctest.Test(t, func(t *testing.T) {
		pool, limited := gibibyte(nil), gibibyte(nil)
		running(t, "runs waits runs waits", start(t, pool, 500), start(t, pool, 500), start(t, pool, 10), start(t, pool, 10))
		limited.Limit = 1
		running(t, "runs waits", start(t, limited, 500), start(t, limited, 10))
	})
}
