//go:build !linux

package lazymemory

func preferHugePages([]byte) {}
