//go:build !unix || aix

package lazymemory

import "context"

// With leaves the memory to wazero, on this system.
func With(ctx context.Context) context.Context { return ctx }
