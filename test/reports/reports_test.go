package reports

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/test/fixture"
)

// Reported in WebAssembly/wasi-sdk#254, llvm/llvm-project#109443.
func TestAModuleUsesExactlyItsFeatures(t *testing.T) {
	for _, feature := range []string{"none", "bulk-memory", "nontrapping-fptoint", "sign-ext", "simd128"} {
		used, indirect := map[string]bool{}, false
		for _, function := range fixture.Must(wasmbin.Parse(fixture.Module(feature).Shipped)).Functions {
			err := function.Walk(func(in wasmbin.Instruction) {
				if indirect = indirect || in.Op == wasmbin.OpCallIndirect; in.Feature != "" {
					used[in.Feature] = true
				}
			})
			if err != nil {
				t.Fatal(err)
			}
		}
		want := slices.DeleteFunc([]string{feature}, func(name string) bool { return name == "none" })
		if got := slices.Sorted(maps.Keys(used)); !slices.Equal(got, want) || !indirect {
			t.Errorf("the module with %s uses %v; an indirect call: %t", feature, got, indirect)
		}
	}
}

// Reported in WebAssembly/wasi-libc#233.
func TestStackOverflowLeavesStaticDataIntact(t *testing.T) {
	subject := fixture.Module("layout")
	instance := fixture.Must(subject.Instantiate(t.Context()))
	defer instance.Close(t.Context())
	stack := uint32(subject.Declaration.Stack)
	beyondStack, _ := instance.Memory().Read(stack, instance.Memory().Size()-stack)
	before := bytes.Clone(beyondStack)

	// Not through Call, which would close the instance.
	if _, err := instance.ExportedFunction("recurse").Call(t.Context(), 500); err == nil {
		t.Error("there was no trap")
	}
	if !bytes.Equal(beyondStack, before) || !bytes.Contains(before, []byte{1}) {
		t.Error("static data has changed, or does not lie beyond the stack")
	}
}
