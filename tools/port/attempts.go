package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"rules_wasm_c/tools/port/internal/buildsystem"
	"rules_wasm_c/tools/port/internal/standin"
)

const noBuild = "none"

// findPlan takes the first of the library's builds that leaves nothing out, or else the one that leaves out least.
// If none works, it guesses.
func (p *porter) findPlan() (*plan, error) {
	builds, err := p.builds()
	if err != nil {
		return nil, err
	}
	if len(builds) == 0 {
		return p.guess()
	}
	var best *plan
	var failures []error
	var log bytes.Buffer
	for _, build := range builds {
		plan, err := p.tryBuild(build, &log)
		switch {
		case err != nil:
			failures = append(failures, fmt.Errorf("with %s, %w", build.File, err))
			fmt.Fprintf(p.output, "That did not work: %v\n", err)
		case plan.flaws() == 0 || len(plan.Broken) == 0 && best == nil:
			return plan, nil
		default:
			best = better(best, plan)
		}
	}
	if best != nil {
		return best, nil
	}
	logNote := keepLog(log.Bytes())
	// A guess would ignore what the user has asked of a build.
	if p.Build == "" && len(p.BuildOptions) == 0 {
		fmt.Fprintf(p.output, "Guessing from the sources instead; %v.\n", logNote)
		plan, err := p.guess()
		if err == nil {
			return plan, nil
		}
		failures = append(failures, fmt.Errorf("with no build, %w", err))
	}
	return nil, errors.Join(append(failures, logNote)...)
}

func better(best, other *plan) *plan {
	if best == nil || other != nil && other.flaws() < best.flaws() {
		return other
	}
	return best
}

// builds lists those that the options allow.
func (p *porter) builds() ([]buildsystem.Build, error) {
	builds := buildsystem.Find(p.tree.files, p.tree.read)
	named, isFile := buildsystem.Named(path.Clean(p.Build))
	switch {
	case p.Build == noBuild:
		return nil, nil
	case slices.Contains(buildsystem.Kinds, p.Build):
		builds = filter(builds, func(b buildsystem.Build) bool { return b.Kind == p.Build })
	case isFile && p.tree.has(named.File):
		builds = []buildsystem.Build{named}
	case p.Build != "":
		return nil, fmt.Errorf("--build %q is no build of this library. Write %s, %s, or the path of such a build's file in the tree", p.Build, strings.Join(buildsystem.Kinds, ", "), noBuild)
	case slices.ContainsFunc(p.BuildOptions, func(option string) bool { return strings.HasPrefix(option, "-D") }):
		builds = filter(builds, func(b buildsystem.Build) bool { return b.Kind != "configure" })
	case len(p.BuildOptions) > 0:
		builds = filter(builds, func(b buildsystem.Build) bool { return b.Kind == "configure" })
	default:
		return builds, nil
	}
	if len(builds) == 0 {
		return nil, errors.New("the library has no build that fits --build and --option. Take those out, or give --build the path of its build file")
	}
	return builds, nil
}

// tryBuild first hides the functions that need a host, so that the library does without them if it can.
func (p *porter) tryBuild(build buildsystem.Build, log *bytes.Buffer) (*plan, error) {
	fmt.Fprintf(p.output, "Running %s.\n", build.File)
	hostless := &standin.Standin{}
	first, err := p.runBuild(build, hostless, log)
	// A build may ask for POSIX only on the systems that it knows by name, and then stop for the lack of it.
	extended := err != nil && hostless.HidPOSIX()
	if err == nil && first.flaws() == 0 || !hostless.HidAFunction() && !extended {
		return first, err
	}
	fmt.Fprintln(p.output, "It does not get by without the functions that need a host. Running it again with those of libs:no_host.")
	second, err := p.runBuild(build, &standin.Standin{Hosted: true, Extended: extended}, log)
	if best := better(first, second); best != nil {
		return best, nil
	}
	return nil, err
}

func (p *porter) runBuild(build buildsystem.Build, tools *standin.Standin, log *bytes.Buffer) (_ *plan, err error) {
	tools.Toolchain = p.toolchain
	if tools.Folder, err = os.MkdirTemp(p.toolchain.Scratch, "build"); err != nil {
		return nil, err
	}
	session := &buildsystem.Session{Build: build, Standin: tools, Options: p.BuildOptions, Log: log}
	decided, err := session.Run(p.tree.root)
	if err != nil {
		return nil, err
	}
	planner := &planner{porter: p, recipe: decided, compiler: newCompiler(p.toolchain, decided.Root), scrub: session.Scrub}
	plan, err := planner.plan()
	if err == nil {
		plan.BuildFile, plan.BuildArguments, plan.Hosted = build.File, slices.Concat(session.TurnedOff, p.BuildOptions), tools.Hosted
	}
	return plan, err
}

// keepLog returns the last line of a report of failures.
func keepLog(log []byte) error {
	file, err := os.CreateTemp("", "port-*.log")
	if err != nil {
		return err
	}
	_, err = file.Write(log)
	return errors.Join(err, file.Close(), fmt.Errorf("all that the builds printed is in %s", file.Name()))
}
