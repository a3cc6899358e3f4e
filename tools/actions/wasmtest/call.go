package wasmtest

import (
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tetratelabs/wazero/api"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/internal/capi"
)

// Value is an argument or a result. A raw call takes a number, or a buffer whose address it passes.
type Value struct {
	Number string
	Buffer *Buffer
	JSON   string // for a typed call
}

// Buffer is described by wasm_buffer.
type Buffer struct {
	Text, Hex string
	Size      uint32
	WantText  string `json:"want_text"`
	WantHex   string `json:"want_hex"`
}

// Calls runs the `call` cases of one test, in order.
type Calls struct {
	Subject   *Subject
	instance  *engine.Instance
	typed     *typedCalls
	hostCalls []string
}

// Close closes the instance of the last case.
func (r *Calls) Close(ctx context.Context) {
	if r.instance != nil {
		r.instance.Close(ctx)
	}
}

// Check runs a case.
func (r *Calls) Check(ctx context.Context, c *Case) (err error) {
	r.hostCalls = nil
	if !c.SameInstance || r.instance == nil {
		r.Close(ctx)
		if r.instance, err = r.Subject.InstantiateWith(ctx, engine.Host{Call: r.record, Repeatable: true}); err != nil {
			return err
		}
		if api := r.Subject.API; api != nil {
			r.typed = newTypedCalls(r.instance, api, func(call string) { r.hostCalls = append(r.hostCalls, call) })
		}
	}
	limited, cancel := withTimeLimit(ctx, r.Subject.timeLimit)
	defer cancel()
	if r.typed == nil {
		return r.checkRaw(limited, c)
	}
	function := r.typed.api.Function(c.Call)
	if fits(c, function) {
		return r.checkTyped(limited, c, function)
	}
	if err = r.checkRaw(limited, c); err != nil && function != nil {
		err = fmt.Errorf("%w\nThe call was a raw one. A typed one has %d arguments, and no number for a pointer", err, len(function.Parameters))
	}
	return err
}

func (r *Calls) checkTyped(ctx context.Context, c *Case, function *capi.Function) error {
	values, err := r.typed.arguments(c, function)
	if err != nil {
		return err
	}
	results, err := r.typed.call(ctx, function, values)
	return r.judge(c, err, func() error {
		return errors.Join(r.typed.checkResults(c, function, results), checkWritten(c, function, values))
	})
}

func (r *Calls) checkRaw(ctx context.Context, c *Case) error {
	function, err := r.instance.Function(c.Call)
	if err != nil {
		return fmt.Errorf("%w. Correct `call`, or add it to `exports`", err)
	}
	texts, err := r.placeBuffers(ctx, c.Args)
	if err != nil {
		return err
	}
	arguments, err := parseValues(texts, function.Definition().ParamTypes())
	if err != nil {
		return fmt.Errorf("`args`: %w", err)
	}
	results, err := r.instance.Call(ctx, c.Call, arguments...)
	return r.judge(c, err, func() error {
		return errors.Join(checkResults(c, results, function.Definition().ResultTypes()), r.checkBuffers(c.Args, arguments))
	})
}

// judge takes the error of the call, and the check of what it has returned.
func (r *Calls) judge(c *Case, err error, checkReturned func() error) error {
	trapped := errors.As(err, new(*engine.Trap))
	switch {
	case c.HostCalls != nil && !slices.Equal(r.hostCalls, *c.HostCalls):
		return errors.Join(fmt.Errorf("the host got the calls %q; want %q", r.hostCalls, *c.HostCalls), err)
	case c.Trap != nil && (!trapped || !strings.Contains(err.Error(), *c.Trap)):
		return fmt.Errorf("got the error %v; want a trap that mentions %q", err, *c.Trap)
	case c.Error != nil && (err == nil || trapped || !strings.Contains(err.Error(), *c.Error)):
		return fmt.Errorf("got the error %v; want one that is no trap, and mentions %q", err, *c.Error)
	case c.Trap != nil || c.Error != nil:
		return nil
	case err != nil || c.Returns == nil: // A case of a wasm_profile may expect nothing.
		return err
	}
	return checkReturned()
}

// record is each imported function. It returns zeros.
func (r *Calls) record(ctx context.Context, _ *engine.Instance, function api.FunctionDefinition, stack []uint64) error {
	module, name, _ := function.Import()
	if r.typed != nil && module == capi.ImportModule && name == capi.CallbackImport {
		return r.typed.serve(ctx, uint32(stack[0]), uint32(stack[1]))
	}
	var arguments []string
	for i, kind := range function.ParamTypes() {
		arguments = append(arguments, engine.FormatValue(stack[i], kind))
	}
	r.hostCalls = append(r.hostCalls, fmt.Sprintf("%s.%s(%s)", module, name, strings.Join(arguments, ", ")))
	clear(stack)
	return nil
}

// placeBuffers writes each buffer to memory, and returns each argument as a number.
func (r *Calls) placeBuffers(ctx context.Context, arguments []Value) (texts []string, err error) {
	// wasm-opt may assume that nothing lies in the lowest KiB.
	next := uint64(1024)
	for _, argument := range arguments {
		if argument.Buffer == nil {
			texts = append(texts, argument.Number)
			continue
		}
		content := decode(argument.Buffer.Text, argument.Buffer.Hex)
		size := max(uint64(argument.Buffer.Size), uint64(len(content))+1, uint64(len(decode(argument.Buffer.WantText, argument.Buffer.WantHex))))
		address := next
		if r.instance.ExportedFunction("malloc") != nil {
			block, err := r.instance.Call(ctx, "malloc", size)
			if err != nil || len(block) != 1 || uint32(block[0]) == 0 {
				return nil, errors.Join(fmt.Errorf("malloc has no room for a buffer of %d bytes. Raise `memory`", size), err)
			}
			address = uint64(uint32(block[0]))
		} else if next += (size + 15) &^ 15; next > r.Subject.Declaration.Stack/2 {
			return nil, errors.New("the buffers take more than half of the stack. Export malloc, or raise `stack`")
		}
		if !r.instance.Memory().Write(uint32(address), append(content, make([]byte, size-uint64(len(content)))...)) {
			return nil, fmt.Errorf("malloc returned %d, which is outside memory", address)
		}
		texts = append(texts, fmt.Sprint(address))
	}
	return texts, nil
}

func (r *Calls) checkBuffers(arguments []Value, addresses []uint64) error {
	for i, argument := range arguments {
		if argument.Buffer == nil {
			continue
		}
		want := decode(argument.Buffer.WantText, argument.Buffer.WantHex)
		if got, _ := r.instance.Memory().Read(uint32(addresses[i]), uint32(len(want))); !bytes.Equal(got, want) {
			return argument.Buffer.mismatch(fmt.Sprint("argument ", i+1), got, want)
		}
	}
	return nil
}

func (b *Buffer) mismatch(name string, got, want []byte) error {
	if b.WantHex != "" {
		return fmt.Errorf("%s starts with %x; want %x", name, got, want)
	}
	return fmt.Errorf("%s starts with %q; want %q", name, got, want)
}

// decode returns bytes that are given one way or the other. wasm_buffer has checked the digits.
func decode(text, digits string) []byte {
	content, _ := hex.DecodeString(digits)
	return append(content, text...)
}

func checkResults(c *Case, results []uint64, kinds []api.ValueType) error {
	var texts []string
	for _, value := range c.Returns {
		texts = append(texts, value.Number)
	}
	want, err := parseValues(texts, kinds)
	if err != nil {
		return fmt.Errorf("`returns`: %w", err)
	}
	for i, kind := range kinds {
		if got := engine.FormatValue(results[i], kind); got != engine.FormatValue(want[i], kind) {
			return fmt.Errorf("%s returned %s; want %s", c.Call, got, texts[i])
		}
	}
	return nil
}

func parseValues(texts []string, kinds []api.ValueType) (values []uint64, err error) {
	if len(texts) != len(kinds) {
		return nil, fmt.Errorf("has %d values, but the function has %d", len(texts), len(kinds))
	}
	values = make([]uint64, len(texts))
	for i, text := range texts {
		// C's int is an i32 too.
		if signed, err := strconv.ParseInt(text, 10, 32); err == nil && kinds[i] == api.ValueTypeI32 {
			text = fmt.Sprint(uint32(signed))
		}
		if values[i], err = engine.ParseValue(text, kinds[i]); err != nil {
			return nil, err
		}
	}
	return values, nil
}
