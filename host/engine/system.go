package engine

import (
	"context"
	"crypto/rand"
	"reflect"
	"runtime"
	"time"

	"github.com/tetratelabs/wazero"

	"rules_wasm_c/host/core"
	"rules_wasm_c/host/wasi"
)

// system is what WASI shows an instance. The caller closes the folders, unless they are nil.
func (h Host) system(instance *core.Instance) (system wazero.ModuleConfig, folders *wasi.Folders, err error) {
	if system = h.System; system == nil {
		system = wazero.NewModuleConfig()
	}
	if !h.Repeatable {
		system = withTrueDefaults(system, func(nanoseconds int64) { sleep(instance.Context(), nanoseconds) })
	}
	if len(h.Folders) == 0 {
		return system, nil, nil
	}
	if folders, err = wasi.Open(h.Folders); err != nil {
		return nil, nil, err
	}
	return system.WithFSConfig(folders.Mounts), folders, nil
}

type configChange func(wazero.ModuleConfig) wazero.ModuleConfig

// withTrueDefaults fills in each source that the config leaves open, for which wazero would make one up.
func withTrueDefaults(given wazero.ModuleConfig, sleep func(int64)) wazero.ModuleConfig {
	type config = wazero.ModuleConfig
	sources := []struct{ unset, fill configChange }{
		{func(c config) config { return c.WithRandSource(nil) }, func(c config) config { return c.WithRandSource(rand.Reader) }},
		{func(c config) config { return c.WithWalltime(nil, 0) }, config.WithSysWalltime},
		{func(c config) config { return c.WithNanotime(nil, 0) }, config.WithSysNanotime},
		{func(c config) config { return c.WithNanosleep(nil) }, func(c config) config { return c.WithNanosleep(sleep) }},
		{func(c config) config { return c.WithOsyield(nil) }, func(c config) config { return c.WithOsyield(runtime.Gosched) }},
	}
	// A config has no getters. So all that may hold a function is taken out, apart from one source, which is open if to unset it changes nothing.
	keeping := func(kept int) config {
		c := given.WithStdin(nil).WithStdout(nil).WithStderr(nil).WithFSConfig(nil)
		for n, source := range sources {
			if n != kept {
				c = source.unset(c)
			}
		}
		return c
	}
	filled, bare := given, keeping(-1)
	for n, source := range sources {
		if reflect.DeepEqual(keeping(n), bare) {
			filled = source.fill(filled)
		}
	}
	return filled
}

// sleep ends the call if its context ends first.
func sleep(ctx context.Context, nanoseconds int64) {
	select {
	case <-time.After(time.Duration(nanoseconds)):
	case <-ctx.Done():
		panic(ctx.Err())
	}
}
