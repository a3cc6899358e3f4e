//go:build !unix || aix

package engine

import "context"

func withLazyMemory(ctx context.Context) context.Context { return ctx }
