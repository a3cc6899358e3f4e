package wasmbin

import (
	"fmt"
	"runtime"
)

// workaround replaces the instructions that wazero 1.12.0 miscompiles on one processor.
type workaround struct {
	locals []ValueType
	// replace returns nil for an instruction that stays. The first of the locals has the index added.
	replace func(op Opcode, added uint32) []byte
}

var workarounds = map[string]workaround{"amd64": withoutLateReloads, "arm64": expandedRemainders}

// AvoidWazeroFaults rewrites what wazero would miscompile on this machine.
func (m *Module) AvoidWazeroFaults() error { return m.AvoidWazeroFaultsOn(runtime.GOARCH) }

// AvoidWazeroFaultsOn does so for a GOARCH. The module keeps its results and traps on any.
func (m *Module) AvoidWazeroFaultsOn(architecture string) error {
	w, isNeeded := workarounds[architecture]
	if !isNeeded {
		return nil
	}
	changed := false
	for index := range m.Functions {
		function := &m.Functions[index]
		found := false
		err := function.Walk(func(in Instruction) { found = found || w.replace(in.Op, 0) != nil })
		if err == nil && found {
			changed, err = true, w.apply(function)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", m.FunctionName(uint32(index)), err)
		}
	}
	if changed {
		m.EncodeFunctions()
		m.keepOnlyNamesAndDWARF()
	}
	return nil
}

func (w workaround) apply(f *Function) error {
	added := f.addLocals(w.locals...)
	return f.Rewrite(func(in Instruction, encoded []byte) []byte {
		if replaced := w.replace(in.Op, added); replaced != nil {
			return replaced
		}
		return encoded
	})
}
