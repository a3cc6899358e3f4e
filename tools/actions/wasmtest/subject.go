// Package wasmtest holds the checks behind wasm_test and wasm_policy_test.
package wasmtest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/internal/capi"
	"rules_wasm_c/internal/policy"
	"rules_wasm_c/internal/runspec"
	"rules_wasm_c/internal/wasmbin"
)

// Target is a built module, as the rules describe it.
type Target struct {
	Wasm, Named runspec.File
	API         runspec.File // the model of its typed functions, if it has any
	Declaration policy.Declaration
	// TimeLimit is the seconds that a render or call may take, or 0 for no limit.
	TimeLimit int `json:"time_limit"`
}

// Job is a module, and what one test asks of it.
type Job struct {
	Target
	Policy bool
	Oracle runspec.File
	Cases  []Case
	Checks []string
}

// Subject is a module that is loaded for testing.
type Subject struct {
	*engine.Module
	Declaration policy.Declaration
	Shipped     []byte
	Named       []byte // Shipped, with names for its functions
	API         *capi.API

	timeLimit time.Duration
}

// Load loads the shipped code as Go's packages and wasmc do, with names attached so that a trap shows C functions.
func (t Target) Load(ctx context.Context) (*Subject, error) {
	shipped, shippedErr := t.Wasm.Read()
	named, namedErr := t.Named.Read()
	if err := errors.Join(shippedErr, namedErr); err != nil {
		return nil, err
	}
	if !t.Declaration.Debug && !wasmbin.IsNamedCopy(named, shipped) {
		return nil, errors.New("the module with names does not have the shipped code")
	}
	validator := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigInterpreter().WithCoreFeatures(coreFeatures(t.Declaration.Features)))
	defer validator.Close(ctx)
	if _, err := validator.CompileModule(ctx, shipped); err != nil {
		return nil, fmt.Errorf("the module is not valid with its declared features: %w", err)
	}
	var typed *capi.API
	if t.API != "" {
		text, err := t.API.Read()
		if err := errors.Join(err, json.Unmarshal(text, &typed)); err != nil {
			return nil, err
		}
	}
	module, err := engine.Load(ctx, named)
	return &Subject{module, t.Declaration, shipped, named, typed, time.Duration(t.TimeLimit) * time.Second}, err
}

// coreFeatures lets wazero's validator confirm the declared feature list.
func coreFeatures(names []string) api.CoreFeatures {
	features := api.CoreFeaturesV1
	for _, name := range names {
		features |= map[string]api.CoreFeatures{
			"bulk-memory":         api.CoreFeatureBulkMemoryOperations,
			"nontrapping-fptoint": api.CoreFeatureNonTrappingFloatToIntConversion,
			"sign-ext":            api.CoreFeatureSignExtensionOps,
			"simd128":             api.CoreFeatureSIMD,
		}[name]
	}
	return features
}

// Component is an instance whose every render is checked for what no component may do.
type Component struct {
	*qip.Instance
	timeLimit time.Duration
}

// NewComponent makes an instance of a qip_component.
func (s *Subject) NewComponent(ctx context.Context) (Component, error) {
	if s.Declaration.Component == nil {
		return Component{}, fmt.Errorf("%s is no qip_component, so a case needs `call` or `argv`", s.Declaration.Label)
	}
	instance, err := qip.Instantiate(ctx, s.Module, s.Declaration.Component.Rejections)
	if err != nil {
		return Component{}, err
	}
	instance.AllowClamping = true // A case may test what a setter does with any value.
	return Component{instance, s.timeLimit}, nil
}

// Outcome is a render that kept to the contract.
type Outcome struct {
	Output    []byte
	Rejection *qip.Rejection // nil on success
}

func (o Outcome) String() string {
	if o.Rejection != nil {
		return o.Rejection.Error()
	}
	return fmt.Sprintf("%d bytes with sha256 %s", len(o.Output), Digest(o.Output))
}

// Equal reports whether two renders gave the same bytes or the same mode.
func (o Outcome) Equal(other Outcome) bool {
	if o.Rejection != nil || other.Rejection != nil {
		return o.Rejection != nil && other.Rejection != nil && o.Rejection.Number == other.Rejection.Number
	}
	return bytes.Equal(o.Output, other.Output)
}

// Run renders once. It is an error to trap, change the input, leak, or free a pointer that is not live.
func (c Component) Run(ctx context.Context, input []byte, uniforms qip.Uniforms) (outcome Outcome, err error) {
	limited, cancel := withTimeLimit(ctx, c.timeLimit)
	defer cancel()
	if outcome.Output, err = c.Render(limited, input, uniforms); err != nil && !errors.As(err, &outcome.Rejection) {
		return outcome, err
	}
	if after, err := c.LastInput(len(input)); err != nil || !bytes.Equal(after, input) {
		return outcome, errors.New("the component changed its input")
	}
	for _, counter := range []string{"arena_live_bytes", "arena_free_unmatched_count"} {
		if c.Export(counter) == nil {
			continue
		}
		if value, err := c.Get(ctx, counter); err != nil || value != 0 {
			return outcome, errors.Join(fmt.Errorf("%s is %d after a render (%v)", counter, value, outcome), err)
		}
	}
	return outcome, nil
}
