package component

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"rules_wasm_c/host/core"
)

// Uniforms are the settings for one render, written as for core.ParseValue.
type Uniforms map[string]string

// Setting is one uniform. It is an alias, so that it serves as the Option of any generated package.
type Setting = struct{ Key, Value string }

// The least and the greatest value of each type.
var extremes = map[core.ValueType][2]uint64{
	core.I32: {0, math.MaxUint32},
	core.I64: {1 << 63, math.MaxInt64},
	core.F32: {core.EncodeF32(-math.MaxFloat32), core.EncodeF32(math.MaxFloat32)},
	core.F64: {core.EncodeF64(-math.MaxFloat64), core.EncodeF64(math.MaxFloat64)},
}

// CheckRange refuses a uniform's value unless it is from lowest to highest.
func CheckRange(key string, kind core.ValueType, value, lowest, highest uint64) error {
	atMost := func(a, b uint64) bool {
		switch kind {
		case core.I32:
			return uint32(a) <= uint32(b)
		case core.F32:
			return core.DecodeF32(a) <= core.DecodeF32(b)
		case core.F64:
			return core.DecodeF64(a) <= core.DecodeF64(b)
		}
		return int64(a) <= int64(b)
	}
	if atMost(lowest, value) && atMost(value, highest) {
		return nil
	}
	return fmt.Errorf("%s is %s. Give a number from %s to %s", key, core.FormatValue(value, kind), core.FormatValue(lowest, kind), core.FormatValue(highest, kind))
}

// setUniforms leaves none set for the next render if it fails: once it has begun to set them, by closing the instance.
func (i *Instance) setUniforms(ctx context.Context, uniforms Uniforms) error {
	keys := slices.Sorted(maps.Keys(uniforms))
	values, kinds := make([]uint64, len(keys)), make([]core.ValueType, len(keys))
	for n, key := range keys {
		setter := i.Export(setterPrefix + key)
		if setter == nil || len(setter.Params) != 1 {
			return fmt.Errorf("the component has no uniform %q", key)
		}
		kinds[n] = setter.Params[0]
		var err error
		if values[n], err = core.ParseValue(uniforms[key], kinds[n]); err != nil {
			return fmt.Errorf("uniform %s: %w", key, err)
		}
	}
	for n, key := range keys {
		if err := i.setUniform(ctx, key, kinds[n], values[n]); err != nil {
			i.Close(ctx)
			return err
		}
	}
	return nil
}

// setUniform needs no declaration. A setter returns the value in effect, so the extremes of its type show its range.
func (i *Instance) setUniform(ctx context.Context, key string, kind core.ValueType, value uint64) (err error) {
	set := func(value uint64) uint64 {
		var results []uint64
		if err == nil {
			results, err = i.Call(ctx, setterPrefix+key, value)
		}
		if len(results) != 1 {
			return value
		}
		return results[0]
	}
	if set(value) == value || i.AllowClamping {
		return err
	}
	// Within its range, a setter may still round.
	lowest, highest := set(extremes[kind][0]), set(extremes[kind][1])
	if set(value); err != nil {
		return err
	}
	return CheckRange(key, kind, value, lowest, highest)
}
