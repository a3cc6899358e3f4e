package core

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// ValueType is a type's code in the binary format, as in wazero's api.
type ValueType = byte

// The types that a function can take and give.
const (
	I32 ValueType = 0x7f
	I64 ValueType = 0x7e
	F32 ValueType = 0x7d
	F64 ValueType = 0x7c
)

var typeNames = map[ValueType]string{I32: "i32", I64: "i64", F32: "f32", F64: "f64"}

// EncodeF32 gives a float's form on a stack of arguments or results.
func EncodeF32(value float32) uint64 { return uint64(math.Float32bits(value)) }

// DecodeF32 is the inverse of EncodeF32.
func DecodeF32(value uint64) float32 { return math.Float32frombits(uint32(value)) }

// EncodeF64 is as EncodeF32.
func EncodeF64(value float64) uint64 { return math.Float64bits(value) }

// DecodeF64 is the inverse of EncodeF64.
func DecodeF64(value uint64) float64 { return math.Float64frombits(value) }

// ParseValue encodes a number for a call. Integers are decimal or 0x hex; an
// i32 is unsigned and an i64 is signed, as in the QIP contract.
func ParseValue(text string, kind ValueType) (value uint64, err error) {
	base := 10
	if strings.HasPrefix(strings.TrimPrefix(strings.ToLower(text), "-"), "0x") {
		base = 0
	}
	var signed int64
	var float float64
	switch kind {
	case I32:
		value, err = strconv.ParseUint(text, base, 32)
	case I64:
		signed, err = strconv.ParseInt(text, base, 64)
		value = uint64(signed)
	case F32:
		float, err = strconv.ParseFloat(text, 32)
		value = EncodeF32(float32(float))
	case F64:
		float, err = strconv.ParseFloat(text, 64)
		value = EncodeF64(float)
	default:
		err = strconv.ErrSyntax
	}
	if err != nil {
		return 0, fmt.Errorf("%q is not a value of type %s (an i32 is from 0 to 4294967295)", text, cmp.Or(typeNames[kind], "unknown"))
	}
	return value, nil
}

// FormatValue is the inverse of ParseValue.
func FormatValue(value uint64, kind ValueType) string {
	switch kind {
	case I32:
		return fmt.Sprint(uint32(value))
	case F32:
		return fmt.Sprint(DecodeF32(value))
	case F64:
		return fmt.Sprint(DecodeF64(value))
	}
	return fmt.Sprint(int64(value))
}
