package main

import (
	"cmp"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

func sortedSet[T cmp.Ordered](items []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}

func setOf(items []string) map[string]bool {
	set := map[string]bool{}
	for _, item := range items {
		set[item] = true
	}
	return set
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func collect[T, U any](items []T, of func(T) []U) (all []U) {
	for _, item := range items {
		all = append(all, of(item)...)
	}
	return all
}

// inParallel keeps each core busy.
func inParallel[T, U any](items []T, work func(T) (U, error)) ([]U, error) {
	results := make([]U, len(items))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, item := range items {
		group.Go(func() (err error) {
			results[i], err = work(item)
			return err
		})
	}
	return results, group.Wait()
}
