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
)

// Argument is a number, or a buffer whose address is passed.
type Argument struct {
	Number string
	Buffer *Buffer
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
	}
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

	limited, cancel := withTimeLimit(ctx, r.Subject.timeLimit)
	defer cancel()
	results, err := r.instance.Call(limited, c.Call, arguments...)
	if c.HostCalls != nil && !slices.Equal(r.hostCalls, *c.HostCalls) {
		return errors.Join(fmt.Errorf("the host got the calls %q; want %q", r.hostCalls, *c.HostCalls), err)
	}
	if c.Trap != nil {
		if trap := new(engine.Trap); !errors.As(err, &trap) || !strings.Contains(trap.Error(), *c.Trap) {
			return fmt.Errorf("got %v and the error %v; want a trap that mentions %q", results, err, *c.Trap)
		}
		return nil
	}
	if err != nil {
		return err
	}
	return errors.Join(checkResults(c, results, function.Definition().ResultTypes()), r.checkBuffers(c.Args, arguments))
}

// record is each imported function. It returns zeros.
func (r *Calls) record(_ context.Context, _ *engine.Instance, function api.FunctionDefinition, stack []uint64) error {
	var arguments []string
	for i, kind := range function.ParamTypes() {
		arguments = append(arguments, engine.FormatValue(stack[i], kind))
	}
	module, name, _ := function.Import()
	r.hostCalls = append(r.hostCalls, fmt.Sprintf("%s.%s(%s)", module, name, strings.Join(arguments, ", ")))
	clear(stack)
	return nil
}

// placeBuffers writes each buffer to memory, and returns each argument as a number.
func (r *Calls) placeBuffers(ctx context.Context, arguments []Argument) (texts []string, err error) {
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

func (r *Calls) checkBuffers(arguments []Argument, addresses []uint64) error {
	for i, argument := range arguments {
		if argument.Buffer == nil {
			continue
		}
		want := decode(argument.Buffer.WantText, argument.Buffer.WantHex)
		if got, _ := r.instance.Memory().Read(uint32(addresses[i]), uint32(len(want))); !bytes.Equal(got, want) {
			format := "argument %d starts with %q; want %q"
			if argument.Buffer.WantHex != "" {
				format = "argument %d starts with %x; want %x"
			}
			return fmt.Errorf(format, i+1, got, want)
		}
	}
	return nil
}

// decode returns bytes that are given one way or the other. wasm_buffer has checked the digits.
func decode(text, digits string) []byte {
	content, _ := hex.DecodeString(digits)
	return append(content, text...)
}

func checkResults(c *Case, results []uint64, kinds []api.ValueType) error {
	if c.Returns == nil {
		return nil // A case of a wasm_profile.
	}
	want, err := parseValues(c.Returns, kinds)
	if err != nil {
		return fmt.Errorf("`returns`: %w", err)
	}
	for i, kind := range kinds {
		if got := engine.FormatValue(results[i], kind); got != engine.FormatValue(want[i], kind) {
			return fmt.Errorf("%s returned %s; want %s", c.Call, got, c.Returns[i])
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
