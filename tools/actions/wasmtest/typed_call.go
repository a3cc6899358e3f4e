package wasmtest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rules_wasm_c/host/cabi"
	"rules_wasm_c/host/core"
	"rules_wasm_c/host/engine"
	"rules_wasm_c/internal/capi"
)

// typedCalls runs the cases that use the types of a module with `api`, in one instance.
type typedCalls struct {
	*core.Instance
	api     *capi.API
	state   *cabi.Instance
	handles map[string]*cabi.Handle // by the names that cases have given them
	note    func(hostCall string)
}

func newTypedCalls(instance *engine.Instance, api *capi.API, note func(string)) *typedCalls {
	r, area := &typedCalls{Instance: instance.Instance, api: api, handles: map[string]*cabi.Handle{}, note: note}, uint32(0)
	if api.HasArea {
		area = uint32(instance.ExportedGlobal(capi.AreaExport).Get())
	}
	r.state = cabi.NewInstance(r, area, api.Scratch, capi.ScratchSize)
	return r
}

// Malloc implements cabi.Module.
func (r *typedCalls) Malloc(ctx context.Context, size uint32) (uint32, error) {
	results, err := r.Call(ctx, "malloc", uint64(size))
	return uint32(append(results, 0)[0]), err
}

// Free implements cabi.Module.
func (r *typedCalls) Free(ctx context.Context, address uint32) error {
	_, err := r.Call(ctx, "free", uint64(address))
	return err
}

// Release implements cabi.Module.
func (r *typedCalls) Release(ctx context.Context) error {
	_, err := r.Call(ctx, capi.ReleaseExport)
	return err
}

// fits is false of a case that gives C's own arguments: a length too, or a number for a pointer.
func fits(c *Case, f *capi.Function) bool {
	if f == nil || len(c.Args) != len(f.Parameters) {
		return false
	}
	for i, p := range f.Parameters {
		if _, isNumber := parseJSON(c.Args[i].JSON).(json.Number); isNumber && !p.Type.Kind.IsScalar() && p.Type.Kind != capi.Closure {
			return false
		}
	}
	return true
}

// closure is what a case gives for a callback.
type closure struct {
	name   string
	result any
}

func (r *typedCalls) arguments(c *Case, f *capi.Function) (values []any, err error) {
	values = make([]any, len(f.Parameters))
	for i, p := range f.Parameters {
		given := parseJSON(c.Args[i].JSON)
		if p.Type.Kind != capi.Closure {
			values[i], err = r.convert(p.Type, given)
		} else if made := (&closure{name: p.Name}); given != nil {
			if values[i] = made; r.api.Callbacks[p.Type.Callback].Result != nil {
				made.result, err = r.convert(r.api.Callbacks[p.Type.Callback].Result, given)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("`args`: %s: %w", p.Name, err)
		}
	}
	return values, nil
}

// call returns the results, and changes each argument that the function writes.
func (r *typedCalls) call(ctx context.Context, f *capi.Function, values []any) (results []any, err error) {
	call := r.state.Begin(ctx, f.Name)
	t := &transfer{Call: &call, api: r.api}
	defer t.End(&err)
	words := t.place(f, values)
	var arguments []uint64
	for _, argument := range f.Arguments {
		word := words[argument.Parameter]
		if argument.Length != "" {
			text, _ := values[argument.Parameter].(string)
			elements, _ := values[argument.Parameter].([]any)
			word = uint64(t.Length(f.Parameters[argument.Parameter].Name, len(text)+len(elements), argument.Length.MaxLength()))
		}
		arguments = append(arguments, word)
	}
	if !t.Ready() {
		return nil, nil
	}
	returned, err := r.Call(ctx, f.Export, arguments...)
	returned = append(returned, 0)
	var details []string
	for _, detail := range f.Details {
		details = append(details, detail.Name)
	}
	if f.Wrapped && !t.Wrapped(uint32(returned[0]), err, f.Releases, details...) || !f.Wrapped && !t.Returned(err) {
		return nil, nil
	}
	return t.collect(f, values, words, returned[0]), nil
}

func (t *transfer) place(f *capi.Function, values []any) []uint64 {
	var keeper *cabi.Handle
	if index := slices.IndexFunc(f.Parameters, func(p *capi.Parameter) bool { return p.Keeper }); index >= 0 {
		keeper, _ = values[index].(*cabi.Handle)
		t.KeepWith(keeper)
	} else if slices.ContainsFunc(f.Results, func(r *capi.Value) bool { return r.Keeper }) {
		t.AwaitKeeper()
	}
	words := make([]uint64, len(values))
	for i, p := range f.Parameters {
		t.Keep(p.Kept)
		switch number := p.Type.Callback; {
		case p.Type.Kind != capi.Closure:
			words[i] = t.word(p, values[i])
		case t.api.Callbacks[number].ByHandle:
			words[i] = uint64(t.PutOnHandle(uint32(number), values[i], values[i] == nil, keeper))
		case t.api.Callbacks[number].Slots > 0:
			words[i] = uint64(t.PutInSlot(p.Name, uint32(number), values[i], values[i] == nil, uint32(t.api.Callbacks[number].Slots)))
		default:
			words[i] = uint64(t.PutClosure(uint32(number), values[i], values[i] == nil))
		}
	}
	return words
}

func (t *transfer) borrowing(parent any) func(uint32, int) *cabi.Handle {
	handle, _ := parent.(*cabi.Handle)
	return func(address uint32, kind int) *cabi.Handle { return t.Borrow(address, kind, handle) }
}

func (t *transfer) collect(f *capi.Function, values []any, words []uint64, returned uint64) (results []any) {
	for i, result := range f.Results {
		if t.handle = t.Own; result.Parent != nil {
			t.handle = t.borrowing(values[*result.Parent])
		} else if result.Borrowed {
			t.handle = t.borrowing(nil)
		}
		if f.Wrapped {
			results = append(results, t.load(result.Type, t.At(result.Offset), result.Sized))
		} else {
			results = append(results, t.fromWord(result.Type, returned, nil))
		}
		if handle, _ := results[i].(*cabi.Handle); result.Keeper {
			t.KeepWith(handle)
		}
	}
	t.handle = t.borrowing(nil)
	for i, p := range f.Parameters {
		if written, _ := values[i].([]any); p.Written {
			if p.Filled != 0 {
				written = cabi.Filled(t.Call, written, t.Uint32(t.At(p.Filled)))
			}
			copy(written, t.loadParts(p.Type, uint32(words[i]), uint32(len(written))))
		}
	}
	return results
}

// serve notes the call of a closure, and returns what its case has given.
func (r *typedCalls) serve(ctx context.Context, number, key uint32) (err error) {
	found, err := r.state.Closure(number, key)
	if err != nil {
		return err
	}
	callback, closure := r.api.Callbacks[number], found.(*closure)
	call := r.state.Begin(ctx, callback.Name)
	t := &transfer{Call: &call, api: r.api, handle: call.Lend}
	defer t.End(&err)
	var arguments []string
	for _, p := range callback.Parameters {
		arguments = append(arguments, r.describe(p.Type, t.load(p.Type, t.At(p.Offset), p.Sized)))
	}
	r.note(closure.name + "(" + strings.Join(arguments, ", ") + ")")
	if callback.Result != nil {
		t.store(callback.Result, t.At(capi.ValuesOffset), closure.result, "the result")
	}
	return nil
}

// checkResults gives each handle the name that the case has for it, unless that name is in use.
func (r *typedCalls) checkResults(c *Case, f *capi.Function, results []any) error {
	if len(c.Returns) != len(results) {
		return fmt.Errorf("`returns` has %d values, but the typed function has %d", len(c.Returns), len(results))
	}
	for i, result := range f.Results {
		given := parseJSON(c.Returns[i].JSON)
		name, isName := given.(string)
		if handle, _ := results[i].(*cabi.Handle); isName && handle != nil && r.handles[name].Address() == 0 {
			r.handles[name] = handle
		} else if isName && result.Type.Kind == capi.Opaque && handle == nil {
			return fmt.Errorf("%s returned None; want a handle", f.Name)
		}
		want, err := r.convert(result.Type, given)
		if err != nil {
			return fmt.Errorf("`returns`: %s: %w", result.Name, err)
		}
		if got, want := r.describe(result.Type, results[i]), r.describe(result.Type, want); got != want {
			return fmt.Errorf("%s returned %s; want %s", f.Name, got, want)
		}
	}
	return nil
}

func checkWritten(c *Case, f *capi.Function, values []any) (err error) {
	for i, argument := range c.Args {
		if argument.Buffer == nil {
			continue
		}
		elements, _ := values[i].([]any)
		if got, want := bytesIn(elements), decode(argument.Buffer.WantText, argument.Buffer.WantHex); !bytes.HasPrefix(got, want) {
			err = errors.Join(err, argument.Buffer.mismatch(f.Parameters[i].Name, got[:min(len(got), len(want))], want))
		}
	}
	return err
}
