package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/internal/atomicfile"
	"rules_wasm_c/internal/buildfile"
	"rules_wasm_c/tools/actions/updater/counts"
	"rules_wasm_c/tools/actions/wasmtest"
)

// updateProfile rewrites the file of a wasm_profile. If any case fails to run, it writes nothing.
func updateProfile(ctx context.Context, workspace string, target *spec) error {
	if err := buildfile.CheckOwned(workspace, target.Label); err != nil {
		return err
	}
	var profiles []counts.Profile
	for _, module := range target.Modules {
		profile, err := count(ctx, module)
		if err != nil {
			return fmt.Errorf("%s: %w", module.Declaration.Label, err)
		}
		profiles = append(profiles, profile)
	}
	return atomicfile.Replace(filepath.Join(workspace, target.Profile), counts.Balanced(profiles).Text())
}

func count(ctx context.Context, module wasmtest.Job) (counts.Profile, error) {
	var failure error
	profile := counts.Profile{}
	err := train(engine.WithObserver(ctx, func(instance *engine.Instance) func() {
		return func() { failure = cmp.Or(failure, addCounts(profile, instance)) }
	}), module)
	return profile, cmp.Or(err, failure)
}

func train(ctx context.Context, module wasmtest.Job) error {
	subject, err := module.Load(ctx)
	if err != nil {
		return err
	}
	defer subject.Close(ctx)
	calls := wasmtest.Calls{Subject: subject}
	defer calls.Close(ctx)
	for _, c := range module.Cases {
		if c.Call != "" {
			err = calls.Check(ctx, &c)
		} else {
			err = c.Check(ctx, subject, "")
		}
		if err != nil {
			return fmt.Errorf("case %s: %w", c.Name, err)
		}
	}
	return nil
}

func addCounts(profile counts.Profile, instance *engine.Instance) error {
	section := func(name string) counts.Section {
		address := func(end string) uint32 {
			return uint32(instance.ExportedGlobal("__" + end + "___llvm_prf_" + name).Get())
		}
		return counts.Section{Start: address("start"), Stop: address("stop")}
	}
	memory, _ := instance.Memory().Read(0, instance.Memory().Size())
	return profile.Add(memory, section("data"), section("names"))
}
