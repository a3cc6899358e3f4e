package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"time"

	"rules_wasm_c/test/fixture"
)

// The names of contenders.
const (
	inNode    = "Node"
	peer      = "the peer"
	inWazero  = "wazero"
	reference = "the reference build"
	twin      = "wasm2c"
	native    = "the native library"
)

// lap is one run. laps.js writes it as JSON.
type lap struct {
	Milliseconds float64
	GrownMiB     float64 // how far the process has grown at its peak, for Node
	output       []byte
}

type contender struct {
	run  func() lap
	stop func()
}

func timed(run func() []byte) lap {
	start := time.Now()
	output := run()
	return lap{Milliseconds: time.Since(start).Seconds() * 1000, output: output}
}

// wazero compiles the shipped code as it is, with no deadline checks.
func (t task) wazero(suffix string) contender {
	ctx, input := context.Background(), fixture.Must(os.ReadFile(t.path))
	instance := fixture.Must(fixture.Module(t.component + suffix).NewComponent(ctx))
	return contender{func() lap {
		return timed(func() []byte { return fixture.Must(instance.Render(ctx, input, t.uniforms)) })
	}, func() { instance.Close(ctx) }}
}

// process times a whole process, with the reading of its input. Its first output goes to a file, and the rest nowhere.
func (t task) process(arguments ...string) contender {
	destination := t.path + ".out"
	return contender{func() lap {
		command := exec.Command(arguments[0], arguments[1:]...)
		input, output := fixture.Must(os.Open(t.path)), fixture.Must(os.Create(destination))
		defer input.Close()
		defer output.Close()
		command.Stdin, command.Stdout, command.Stderr = input, output, os.Stderr
		done := timed(func() []byte { return fixture.Must([]byte(nil), command.Run()) })
		done.output, destination = fixture.Must(os.ReadFile(destination)), os.DevNull
		return done
	}, func() {}}
}

// program runs NAME-native or NAME.oracle, with any flag before each uniform.
func (t task) program(suffix string, flag ...string) contender {
	arguments := []string{fixture.Path(t.component + suffix)}
	for key, value := range t.uniforms {
		arguments = append(append(arguments, flag...), key+"="+value)
	}
	return t.process(arguments...)
}

func (t task) node(isPeer bool) contender {
	request := map[string]any{"uniforms": t.uniforms, "input": t.path, "output": t.path + ".out", "peer": t.peer}
	if !isPeer {
		request["wasm"] = fixture.Must(fixture.Target(t.component).Wasm.Path())
	}
	return worker(t.path+".out", "node", inWorkspace("tools/bench/node_worker.js"), string(fixture.Must(json.Marshal(request))))
}

// worker starts a process of its own, so that its first lap has the loading, and its memory is this job's. See laps.js.
func worker(outputPath string, arguments ...string) contender {
	command := exec.Command(arguments[0], arguments[1:]...)
	command.Stderr = os.Stderr
	orders, answers := fixture.Must(command.StdinPipe()), json.NewDecoder(fixture.Must(command.StdoutPipe()))
	return contender{func() (done lap) {
		first := command.Process == nil
		if first {
			fixture.Must(0, command.Start())
		}
		fixture.Must(fmt.Fprintln(orders))
		if fixture.Must(0, answers.Decode(&done)); first {
			done.output = fixture.Must(os.ReadFile(outputPath))
		}
		return done
	}, func() {
		orders.Close()
		_ = command.Wait() // Its failure would have ended a lap.
	}}
}
