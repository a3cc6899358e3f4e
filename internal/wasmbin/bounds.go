package wasmbin

import (
	"fmt"
	"math"
)

// mergeBoundsChecks makes code faster in an engine that checks an access to memory unless it has
// already checked a higher offset from the same address, as wazero does. Where a stretch of code
// with no branch, call or other trap reads or writes at rising offsets, it first touches the highest.
//
// Such a stretch would reach that access anyway, so the same calls trap in the same way, if a little sooner.
func (m *Module) mergeBoundsChecks() error {
	var s stretch
	for index := range m.Functions {
		if function := &m.Functions[index]; function.Code != nil {
			s.code, s.merged, s.copied = function.Code, make([]byte, 0, len(function.Code)*9/8), 0
			if err := function.Walk(s.follow); err != nil {
				return fmt.Errorf("%s: %w", m.FunctionName(uint32(index)), err)
			}
			s.end()
			function.Code = append(s.merged, s.code[s.copied:]...)
		}
	}
	m.EncodeFunctions()
	return nil
}

// stretch follows where the operands of a stretch of code come from. It numbers its addresses from 1.
type stretch struct {
	code, merged []byte
	copied       int // how much of code is in merged

	addresses []address
	stack     []int     // 0 for what no local holds
	held      [1024]int // by local. Those past these are left alone.
}

func (s *stretch) follow(in Instruction) {
	e, known := in.Op.effect()
	// WatchStack reads globals after a trap, so no trap may come before one is set.
	if !known || in.Op.trapsOnValue() || in.Op == OpGlobalSet {
		s.end()
		return
	}
	lowest := len(s.stack) - e.pops
	if e.width > 0 && lowest >= 0 && s.stack[lowest] != 0 {
		s.addresses[s.stack[lowest]-1].access(uint64(in.Operand) + e.width)
	}
	s.stack = s.stack[:max(lowest, 0)]

	result := 0
	if in.Op >= opLocalGet && in.Op <= opLocalTee && in.Operand < uint32(len(s.held)) {
		if s.held[in.Operand] == 0 || in.Op != opLocalGet {
			s.addresses = append(s.addresses, address{local: in.Operand, at: in.End})
			s.held[in.Operand] = len(s.addresses)
		}
		result = s.held[in.Operand]
	}
	if e.pushes > 0 {
		s.stack = append(s.stack, result)
	}
}

func (s *stretch) end() {
	const loadByte, drop = 0x2d, 0x1a
	for _, a := range s.addresses {
		s.held[a.local] = 0
		if a.checks > 1 && a.end <= math.MaxUint32 {
			s.merged, s.copied = append(s.merged, s.code[s.copied:a.at]...), a.at
			s.merged = append(s.merged, encodeOp(opLocalGet, a.local)...)
			s.merged = append(appendU32(append(s.merged, loadByte, 0), uint32(a.end-1)), drop)
		}
	}
	s.addresses, s.stack = s.addresses[:0], s.stack[:0]
}

// address is one value of a local, within one stretch.
type address struct {
	local  uint32
	at     int    // just after the first instruction that sets or gets it
	end    uint64 // of its highest access
	checks int    // how many accesses went higher than all before
}

func (a *address) access(end uint64) {
	if end > a.end {
		a.end = end
		a.checks++
	}
}
