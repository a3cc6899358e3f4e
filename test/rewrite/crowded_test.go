package rewrite

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"

	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/internal/wasmbin/assemble"
	"rules_wasm_c/test/fixture"
)

const crowd = 20

// operation gives a value of the kind that it takes.
type operation struct {
	kind     wasmbin.ValueType
	operands int
	code     string
}

// crowded applies it again and again, on both arms of some branches, while more values are live than there are registers.
func (o operation) crowded(random *rand.Rand) []byte {
	anyLocal := func(op byte) string { return string([]byte{op, byte(random.IntN(crowd))}) }
	arm := func() (code string) {
		for range random.IntN(12) {
			for range o.operands {
				code += anyLocal(0x20)
			}
			code += o.code + anyLocal(0x21)
		}
		return code
	}
	code, kinds := "", strings.Repeat(string([]byte{byte(o.kind)}), crowd)
	for range 4 {
		code += assemble.I32(random.Int32N(2)) + "\x04\x40" + arm() + "\x05" + arm() + "\x0b"
	}
	for local := range byte(crowd) {
		code += string([]byte{0x20, local})
	}
	return assemble.Module{Functions: []assemble.Function{{Name: "f", Params: kinds, Results: kinds, Code: code}}}.Bytes()
}

func resultsOf(t *testing.T, wasm []byte, config wazero.RuntimeConfig, arguments []uint64) []uint64 {
	runtime := wazero.NewRuntimeWithConfig(t.Context(), config)
	defer runtime.Close(t.Context())
	f := fixture.Must(runtime.Instantiate(t.Context(), wasm)).ExportedFunction("f")
	kinds := f.Definition().ParamTypes()
	return values(fixture.Must(f.Call(t.Context(), values(arguments, kinds)...)), kinds)
}

func TestResultsAreRightWhenRegistersRunOut(t *testing.T) {
	for name, o := range map[string]operation{
		"v128.bitselect":    {wasmbin.V128, 3, "\xfd\x52"},
		"i8x16.popcnt":      {wasmbin.V128, 1, "\xfd\x62"},
		"i64x2.mul":         {wasmbin.V128, 2, "\xfd\xd5\x01"},
		"f32x4.min":         {wasmbin.V128, 2, "\xfd\xe8\x01"},
		"f32x4.max":         {wasmbin.V128, 2, "\xfd\xe9\x01"},
		"f64x2.min":         {wasmbin.V128, 2, "\xfd\xf4\x01"},
		"f64x2.max":         {wasmbin.V128, 2, "\xfd\xf5\x01"},
		"f32.copysign":      {wasmbin.F32, 2, "\x98"},
		"f64.copysign":      {wasmbin.F64, 2, "\xa6"},
		"f32.convert_i64_u": {wasmbin.I64, 2, "\xb5\xbc\xad\x85"},
		"f64.convert_i64_u": {wasmbin.I64, 2, "\xba\xbd\x85"},
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range rounds() {
				random := rand.New(rand.NewPCG(seed, 0))
				plain, arguments := o.crowded(random), make([]uint64, 2*crowd)
				for i := range arguments {
					arguments[i] = random.Uint64() &^ (1<<62 | 1<<30) // None is a NaN, whose bits may vary.
				}
				module := fixture.Must(wasmbin.Parse(plain))
				must(t, module.AvoidWazeroFaults())
				if !slices.Equal(resultsOf(t, module.Bytes(), wazero.NewRuntimeConfig(), arguments), resultsOf(t, plain, wazero.NewRuntimeConfigInterpreter(), arguments)) {
					t.Fatalf("seed %d differs from the interpreter", seed)
				}
			}
		})
	}
}
