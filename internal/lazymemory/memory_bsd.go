//go:build unix && !aix && !linux

package lazymemory

import "errors"

// firstSize is the most that the memory may grow to, since these systems cannot move a mapping.
func firstSize(_, limit uint64) uint64 { return limit }

func preferHugePages([]byte, bool) {}

func enlarge([]byte, int) ([]byte, error) { return nil, errors.ErrUnsupported }
