package gocode

import (
	"go/format"
	"math/rand/v2"
	"strings"
	"testing"

	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/internal/wasmbin/assemble"
)

// On any walk of the calls, the stack that is in use exceeds what is counted by no more than one chain.
func TestNoChainOfCallsEscapesTheCount(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		count := 1 + random.IntN(30)
		callers, callees, frames := make([][]wasmbin.Call, count), make([][]int, count), make([]int, count)
		for from := range count {
			frames[from] = 128 << random.IntN(8)
			for range 1 + random.IntN(3) {
				to := random.IntN(count)
				callers[to], callees[from] = append(callers[to], wasmbin.Call{From: uint32(from)}), append(callees[from], to)
			}
		}
		charges, uncounted := stackCharges(callers, frames), 0
		for step, at := 0, random.IntN(count); step < 500; step, at = step+1, callees[at][random.IntN(len(callees[at]))] {
			if uncounted += frames[at] - charges[at]; uncounted > mostUncounted {
				t.Fatalf("%d bytes are not counted, with the calls %v and the frames %v", uncounted, callees, frames)
			}
		}
	}
}

func TestASmallFunctionOutsideEveryCycleCountsNothing(t *testing.T) {
	// 0 calls 1, which calls itself and 2.
	charges := stackCharges([][]wasmbin.Call{nil, {{From: 0}, {From: 1}}, {{From: 1}}}, []int{100, 200, 300})
	if charges[0] != 0 || charges[1] != 500 || charges[2] != 0 {
		t.Errorf("got %v", charges)
	}
}

// This has each form that is rewritten, as wasm2go writes it.
const sample = `package wasm2go

type Module struct {
	g0 int32
}

func New() *Module {
	m := new(Module)
	m.g0 = int32(16)
	return m
}
func (m *Module) fn0(v0 int32) int32 {
	if m.interrupt.Load() {
		panic("wasm2go: interrupted")
	}
	mem := m.memory
l0:
	if m.interrupt.Load() {
		panic("wasm2go: interrupted")
	}
	t0 := int32(load32(mem, uint64(uint32(v0))+4))
	store16(mem, uint64(8), uint16(t0))
	mem[uint64(uint32(v0))] = byte(t0)
	t1 := m.t0[uint(t0)].(func(int32) int32)(v0)
	mem = m.memory
	t2 := int32(memory_grow(&m.memory, int64(t1), maxMem))
	memory_zero(mem, uint32(t2), uint32(len(mem)>>16))
	fn1()
	if t2 != 0 {
		goto l0
	}
	return t1
}
func fn1() {
}
`

func rewritten(text string, guarded bool) (string, error) {
	s, err := readSource([]byte(text), []function{{GoName: "fn0_f", Signature: wasmbin.Signature{Results: []wasmbin.ValueType{wasmbin.I32}}}, {GoName: "fn1"}})
	if err != nil {
		return "", err
	}
	s.charges = []int{s.frames()[0], 0}
	return strings.ReplaceAll(s.rewrite(guarded), "(*module)(unsafe.Add(m, start))", "STATE"), nil
}

func TestEachFormIsRewritten(t *testing.T) {
	for guarded, parts := range map[bool][]string{
		false: {"mem := m.Memory", "load32(mem, uint64(uint32(v0))+4)", "m.Grow(int64(t1), maxMem)", "m.StackUsed -= 280; return t1"},
		true: {
			"STATE.g0 = int32(16)", "func fn0_f(m handle, v0 int32) int32", "STATE.StackUsed += 280", "fn1(m)",
			"l0:\n\tif atomic.LoadInt32(&STATE.StackLimit) == 0", "*(*uint32)(unsafe.Add(m, uint64(uint32(v0))+4))",
			"*(*uint16)(unsafe.Add(m, uint64(8))) = uint16(t0)", "*(*byte)(unsafe.Add(m, uint64(uint32(v0)))) = byte(t0)",
			"table[min(uint(t0), uint(len(table)-1))].(func(handle, int32) int32)(m, v0)", "memory_zero(STATE.Memory, uint32(t2), uint32(len(STATE.Memory)>>16))",
		},
	} {
		code, err := rewritten(sample, guarded)
		if _, syntaxErr := format.Source([]byte(code)); err != nil || syntaxErr != nil {
			t.Fatalf("%v, %v in:\n%s", err, syntaxErr, code)
		}
		for _, part := range parts {
			if !strings.Contains(code, part) {
				t.Errorf("%s is not in:\n%s", part, code)
			}
		}
	}
}

func TestWhatTheGoEngineLacksIsRefusedWithItsFix(t *testing.T) {
	for want, code := range map[string]string{"f uses SIMD": "\x41\x00\xfd\x11\x1a", "f uses the instruction 0xd0": "\xd0\x70\x1a"} {
		module, err := wasmbin.Parse(assemble.Module{Memories: []string{"\x00\x01"}, Functions: []assemble.Function{{Name: "f", Code: code}}}.Bytes())
		if err == nil {
			_, err = describe(module, false)
		}
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), `engine = "wazero"`) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}

// Any Go is either refused or rewritten, and no function is lost.
func FuzzRewrite(f *testing.F) {
	f.Add(sample, true)
	f.Add(sample, false)
	f.Fuzz(func(t *testing.T, text string, guarded bool) {
		if code, err := rewritten(text, guarded); err == nil && !(strings.Contains(code, "\nfunc fn0_f(m handle") && strings.Contains(code, "\nfunc fn1(m handle")) {
			t.Errorf("got:\n%s", code)
		}
	})
}
