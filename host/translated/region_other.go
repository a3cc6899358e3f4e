//go:build !unix

package translated

func allocate(size int) ([]byte, error) { return make([]byte, size), nil }

func free([]byte) error { return nil }
