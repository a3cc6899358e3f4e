package engine

import (
	"crypto/rand"
	"reflect"
	"runtime"
	"time"

	"github.com/tetratelabs/wazero"

	"rules_wasm_c/host/wasi"
)

// system is what WASI shows the instance.
func (i *Instance) system() (system wazero.ModuleConfig, err error) {
	if system = i.host.System; system == nil {
		system = wazero.NewModuleConfig()
	}
	if !i.host.Repeatable {
		system = i.withTrueDefaults(system)
	}
	if len(i.host.Folders) == 0 {
		return system, nil
	}
	if i.folders, err = wasi.Open(i.host.Folders); err != nil {
		return nil, err
	}
	return system.WithFSConfig(i.folders.Mounts), nil
}

type configChange func(wazero.ModuleConfig) wazero.ModuleConfig

// withTrueDefaults fills in each source that the config leaves open, for which wazero would make one up.
func (i *Instance) withTrueDefaults(given wazero.ModuleConfig) wazero.ModuleConfig {
	type config = wazero.ModuleConfig
	sources := []struct{ unset, fill configChange }{
		{func(c config) config { return c.WithRandSource(nil) }, func(c config) config { return c.WithRandSource(rand.Reader) }},
		{func(c config) config { return c.WithWalltime(nil, 0) }, config.WithSysWalltime},
		{func(c config) config { return c.WithNanotime(nil, 0) }, config.WithSysNanotime},
		{func(c config) config { return c.WithNanosleep(nil) }, func(c config) config { return c.WithNanosleep(i.sleep) }},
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
func (i *Instance) sleep(nanoseconds int64) {
	select {
	case <-time.After(time.Duration(nanoseconds)):
	case <-i.callContext.Done():
		panic(i.callContext.Err())
	}
}
