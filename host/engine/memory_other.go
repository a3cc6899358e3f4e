//go:build !unix || aix

package engine

import "context"

// WithLazyMemory leaves the memory to wazero, on this system.
func WithLazyMemory(ctx context.Context) context.Context { return ctx }
