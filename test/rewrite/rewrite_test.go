// Package rewrite holds the copy of a module that Go runs to the module itself, on seeded random modules.
package rewrite

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/test/fixture"
)

// rounds is how many modules each test tries.
func rounds() uint64 {
	count, _ := strconv.ParseUint(os.Getenv("ROUNDS"), 10, 64)
	return cmp.Or(count, 100)
}

const stepCounter = "step counter"

// rewritten has every rewrite of every machine, and lets the test set the count of steps.
func rewritten(t *testing.T, plain []byte) []byte {
	module := fixture.Must(wasmbin.Parse(plain))
	if err := cmp.Or(module.WatchStack(), module.AvoidWazeroFaultsOn("amd64"), module.AvoidWazeroFaultsOn("arm64"), module.MakeStoppable()); err != nil {
		t.Fatal(err)
	}
	module.ExportGlobal(stepCounter, uint32(len(module.Globals)-2))
	return module.Bytes()
}

// subject is one form of a module. Each of its imports only notes its arguments.
type subject struct {
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
	instance api.Module
	log      strings.Builder
}

func newSubject(t *testing.T, wasm []byte, config wazero.RuntimeConfig) *subject {
	s := &subject{runtime: wazero.NewRuntimeWithConfig(t.Context(), config)}
	t.Cleanup(func() { s.runtime.Close(context.Background()) })
	s.compiled = fixture.Must(s.runtime.CompileModule(t.Context(), wasm))
	host := s.runtime.NewHostModuleBuilder("fuzzing-support")
	for _, function := range s.compiled.ImportedFunctions() {
		_, name, _ := function.Import()
		host.NewFunctionBuilder().WithGoFunction(api.GoFunc(func(_ context.Context, stack []uint64) {
			fmt.Fprintln(&s.log, name, values(stack, function.ParamTypes()))
			clear(stack)
		}), function.ParamTypes(), function.ResultTypes()).Export(name)
	}
	fixture.Must(host.Instantiate(t.Context()))
	s.restart(t)
	return s
}

func (s *subject) restart(t *testing.T) {
	if s.instance != nil {
		s.instance.Close(t.Context())
	}
	s.instance = fixture.Must(s.runtime.InstantiateModule(t.Context(), s.compiled, wazero.NewModuleConfig().WithName("")))
}

// values drops the upper half of each 32-bit value, which means nothing.
func values(stack []uint64, kinds []api.ValueType) (list []uint64) {
	for _, kind := range kinds {
		switch wasmbin.ValueType(kind) {
		case wasmbin.I32, wasmbin.F32:
			list = append(list, uint64(uint32(stack[len(list)])))
		case wasmbin.V128:
			list = append(list, stack[len(list):][:2]...)
		default:
			list = append(list, stack[len(list)])
		}
	}
	return list
}

// call describes all that a host can see of a call, apart from memory.
func (s *subject) call(t *testing.T, name string, arguments []uint64) (outcome string, trapped bool) {
	function := s.instance.ExportedFunction(name)
	results, err := function.Call(t.Context(), arguments...)
	defer s.log.Reset()
	if err != nil {
		trap, _, _ := strings.Cut(err.Error(), "\n")
		return s.log.String() + trap, true
	}
	return fmt.Sprint(s.log.String(), values(results, function.Definition().ResultTypes())), false
}

func (s *subject) memory() []byte {
	memory, _ := s.instance.Memory().Read(0, s.instance.Memory().Size())
	return memory
}

type tally struct{ returns, traps, yields int }

// compare calls each function of both forms. The plain one is interpreted, so a fault of wazero's compiler shows too.
func (sum *tally) compare(t *testing.T, plain []byte, random *rand.Rand, argument func() uint64) {
	want, got := newSubject(t, plain, wazero.NewRuntimeConfigInterpreter()), newSubject(t, rewritten(t, plain), wazero.NewRuntimeConfig())
	module := fixture.Must(wasmbin.Parse(plain))
	for range 4 {
		for _, export := range module.Exports {
			if export.Kind != wasmbin.KindFunction {
				continue
			}
			var arguments []uint64
			for _, kind := range module.Functions[export.Index].Signature.Params {
				if arguments = append(arguments, argument()); kind == wasmbin.V128 {
					arguments = append(arguments, argument())
				}
			}
			// A random module ends long before its first yield, unless the count starts near one.
			const stepsToAYield = 4096
			counter := got.instance.ExportedGlobal(stepCounter).(api.MutableGlobal)
			counter.Set(stepsToAYield - 1 - random.Uint64N(3))

			wanted, trapped := want.call(t, export.Name, arguments)
			if outcome, _ := got.call(t, export.Name, arguments); outcome != wanted {
				t.Fatalf("%s%v gave\n%s\nand not\n%s", export.Name, arguments, outcome, wanted)
			}
			if counter.Get() >= stepsToAYield {
				sum.yields++
			}
			if trapped { // A host then closes the instance, and shows no more of it.
				sum.traps++
				want.restart(t)
				got.restart(t)
			} else if sum.returns++; !bytes.Equal(got.memory(), want.memory()) {
				t.Fatalf("%s%v left other bytes in memory", export.Name, arguments)
			}
		}
	}
}

func TestOnBinaryensRandomModules(t *testing.T) {
	var sum tally
	for seed := range rounds() {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			source := rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8)})
			noise := make([]byte, 40000)
			source.Read(noise)
			// Optimized code keeps more in locals. Which NaN an operation gives is left open, so there must be none.
			flags := strings.Fields("in.noise --translate-to-fuzz --mvp-features --enable-simd --enable-bulk-memory --enable-sign-ext " +
				"--enable-nontrapping-float-to-int --enable-mutable-globals --enable-multivalue --denan -o out.wasm " + []string{"", "-O1"}[seed%2])
			random := rand.New(source)
			sum.compare(t, fixture.Must(fixture.Convert("bin/wasm-opt", noise, flags...)), random, func() uint64 { return random.Uint64N(1<<30) >> random.IntN(31) })
		})
	}
	if t.Logf("%+v", sum); min(sum.returns, sum.traps, sum.yields) < int(rounds())/2 {
		t.Error("the modules try too little")
	}
}
