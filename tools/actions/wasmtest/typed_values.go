package wasmtest

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"rules_wasm_c/host/cabi"
	"rules_wasm_c/internal/capi"
)

// A typed value is nil for NULL, the uint64 of a number's bits, a string, a *cabi.Handle,
// or a []any of an array's elements or a struct's fields.

// parseJSON keeps every digit of a number.
func parseJSON(text string) (value any) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	decoder.Decode(&value)
	return value
}

// asBuffer returns nil unless wasm_buffer has made the value.
func asBuffer(value any) *Buffer {
	fields, _ := value.(map[string]any)
	if _, ok := fields["want_hex"]; !ok {
		return nil
	}
	buffer := &Buffer{}
	text, _ := json.Marshal(fields)
	json.Unmarshal(text, buffer)
	return buffer
}

// convert reads what a BUILD file has for a type.
func (r *typedCalls) convert(of *capi.Type, value any) (any, error) {
	text, isText := value.(string)
	if buffer := asBuffer(value); buffer != nil {
		content := decode(buffer.Text, buffer.Hex)
		size := max(int(buffer.Size), len(content), len(decode(buffer.WantText, buffer.WantHex)))
		if text, isText = string(content), true; of.Kind == capi.Array {
			text += strings.Repeat("\x00", size-len(content))
		}
	}
	list, isList := value.([]any)
	fields, isDict := value.(map[string]any)
	switch {
	case of.Kind.IsScalar():
		return r.convertNumber(of.Kind, value)
	case value == nil && of.Count == 0 && (of.Kind != capi.Record || of.Nullable):
		return nil, nil
	case of.Kind == capi.Text && isText:
		return text, nil
	case of.Kind == capi.Opaque && isText:
		if r.handles[text] == nil {
			return nil, fmt.Errorf("no earlier case of this instance has returned the handle %q. Name it in `returns`, and set `same_instance`", text)
		}
		return r.handles[text], nil
	case of.Kind == capi.Array && isText && of.Element.Size == 1:
		list = []any{}
		for _, b := range []byte(text) {
			list = append(list, uint64(b))
		}
		return list, fitsCount(of, list)
	case of.Kind == capi.Array && isList:
		converted := make([]any, len(list))
		for i := range list {
			var err error
			if converted[i], err = r.convert(of.Element, list[i]); err != nil {
				return nil, err
			}
		}
		return converted, fitsCount(of, list)
	case of.Kind == capi.Record && isDict:
		return r.convertStruct(r.api.Struct(of.Name), maps.Clone(fields))
	}
	return nil, fmt.Errorf("%v is no %s", value, of.Kind)
}

func fitsCount(of *capi.Type, list []any) error {
	if of.Count > 0 && len(list) != int(of.Count) {
		return fmt.Errorf("an array has %d elements, and must have %d", len(list), of.Count)
	}
	return nil
}

func (r *typedCalls) convertStruct(model *capi.Struct, fields map[string]any) (_ any, err error) {
	converted := make([]any, len(model.Fields))
	for i, field := range model.Fields {
		value, ok := fields[field.Name]
		if delete(fields, field.Name); !ok {
			converted[i] = r.zero(field.Type)
		} else if converted[i], err = r.convert(field.Type, value); err != nil {
			return nil, fmt.Errorf("%s: %w", field.Name, err)
		}
	}
	if len(fields) > 0 {
		return nil, fmt.Errorf("%s has no field %q", model.Name, slices.Min(slices.Collect(maps.Keys(fields))))
	}
	return converted, nil
}

func (r *typedCalls) zero(of *capi.Type) (value any) {
	switch {
	case of.Kind.IsScalar():
		return uint64(0)
	case of.Kind == capi.Record:
		value, _ = r.convertStruct(r.api.Struct(of.Name), nil)
	case of.Count > 0:
		value = slices.Repeat([]any{r.zero(of.Element)}, int(of.Count))
	}
	return value
}

// convertNumber also takes the name of a constant.
func (r *typedCalls) convertNumber(kind capi.Kind, value any) (any, error) {
	text := strings.NewReplacer("true", "1", "false", "0").Replace(fmt.Sprint(value))
	if index := slices.IndexFunc(r.api.Constants, func(c capi.Constant) bool { return c.Name == value }); index >= 0 {
		text = r.api.Constants[index].Value
	}
	var bits uint64
	var err error
	switch width := 8 * int(capi.Scalar(kind).Size); kind[0] {
	case 'f':
		var real float64
		real, err = strconv.ParseFloat(text, width)
		if bits = math.Float64bits(real); kind == capi.F32 {
			bits = uint64(math.Float32bits(float32(real)))
		}
	case 'i':
		var signed int64
		signed, err = strconv.ParseInt(text, 0, width)
		bits = uint64(signed)
	case 'u':
		bits, err = strconv.ParseUint(text, 0, width)
	default:
		bits, err = strconv.ParseUint(text, 0, 1)
	}
	if err != nil {
		return nil, fmt.Errorf("%v is no %s, nor a constant of the headers that is one", value, kind)
	}
	return bits, nil
}

// describe gives two values the same text only if they are equal.
func (r *typedCalls) describe(of *capi.Type, value any) string {
	switch value := value.(type) {
	case uint64:
		return describeNumber(of, value)
	case string:
		return strconv.Quote(value)
	case *cabi.Handle:
		for _, name := range slices.Sorted(maps.Keys(r.handles)) {
			if r.handles[name] == value {
				return name
			}
		}
		return "a handle of " + of.Name
	case []any:
		var parts []string
		if of.Kind == capi.Record {
			for i, field := range r.api.Struct(of.Name).Fields {
				parts = append(parts, field.Name+": "+r.describe(field.Type, value[i]))
			}
			return "{" + strings.Join(parts, ", ") + "}"
		} else if of.Element.Kind == capi.U8 {
			return strconv.Quote(string(bytesIn(value)))
		}
		for _, element := range value {
			parts = append(parts, r.describe(of.Element, element))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "None"
}

func bytesIn(elements []any) (content []byte) {
	for _, element := range elements {
		number, _ := element.(uint64)
		content = append(content, byte(number))
	}
	return content
}

func describeNumber(of *capi.Type, bits uint64) string {
	switch unused := 64 - 8*of.Size; {
	case of.Kind == capi.F32:
		return fmt.Sprint(math.Float32frombits(uint32(bits)))
	case of.Kind == capi.F64:
		return fmt.Sprint(math.Float64frombits(bits))
	case of.Kind[0] == 'i':
		return fmt.Sprint(int64(bits<<unused) >> unused)
	default:
		return fmt.Sprint(bits << unused >> unused)
	}
}
