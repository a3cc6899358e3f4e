package gocode

import "rules_wasm_c/internal/wasmbin"

// mostUncounted bounds the stack of any chain of calls in which no function counts.
const mostUncounted = 8 << 10

// stackCharges gives what each function adds to the count of Go's stack while it runs. For most that is 0, and costs nothing.
// One function in each cycle of calls counts, for its own frame and for the deepest chain below it that does not.
func stackCharges(callers [][]wasmbin.Call, frames []int) []int {
	callees := make([][]int, len(callers))
	for callee, calls := range callers {
		for _, call := range calls {
			callees[call.From] = append(callees[call.From], callee)
		}
	}
	charges, chains := make([]int, len(callers)), make([]int, len(callers))
	entered, left, closesCycle := make([]bool, len(callers)), make([]bool, len(callers)), make([]bool, len(callers))
	var visit func(int)
	visit = func(function int) {
		if entered[function] {
			closesCycle[function] = closesCycle[function] || !left[function]
			return
		}
		entered[function] = true
		below := 0
		for _, callee := range callees[function] {
			visit(callee)
			below = max(below, chains[callee])
		}
		left[function] = true
		if chain := frames[function] + below; closesCycle[function] || chain > mostUncounted {
			charges[function] = chain
		} else {
			chains[function] = chain
		}
	}
	for function := range callers {
		visit(function)
	}
	return charges
}
