package wasmbin

// What MakeStoppable adds to a module's exports.
const (
	// StopExport is an i32 global. Once the host sets it, the running call soon traps.
	StopExport = "rules_wasm_c.stop"
	// StartExport is the start function, if there is one. As a call of its own, it too can be stopped.
	StartExport = "rules_wasm_c.start"
)

// MakeStoppable makes the copy of a module that the Go host runs. It takes any module of
// WebAssembly 2.0, and each call gives the same results, memory and trap as before. Only the
// memory after a trap may differ, which no host shows.
//
// DWARF is kept. It cannot describe a loop that is written several times, and a merged
// check would trap on an earlier line, so a module that has DWARF gets neither.
func (m *Module) MakeStoppable() error {
	m.exportStart(StartExport)
	if !m.hasDWARF() {
		if err := m.mergeBoundsChecks(); err != nil {
			return err
		}
	}
	return m.addYields(StopExport)
}
