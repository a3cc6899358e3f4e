package engine

import "rules_wasm_c/host/core"

// These are the same under either engine, and package core describes them.
type (
	Budget = core.Budget
	Memory = core.Memory
	Thrown = core.Thrown
	Trap   = core.Trap
)

// The errors of package core. Only a module from Load gives ErrStackOverflow.
var (
	ErrClosed        = core.ErrClosed
	ErrStackOverflow = core.ErrStackOverflow
)

// NewBudget is core.NewBudget.
func NewBudget(bytes int64) *Budget { return core.NewBudget(bytes) }

// ParseValue is core.ParseValue.
func ParseValue(text string, kind core.ValueType) (uint64, error) { return core.ParseValue(text, kind) }

// FormatValue is core.FormatValue.
func FormatValue(value uint64, kind core.ValueType) string { return core.FormatValue(value, kind) }
