package header

import (
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"rules_wasm_c/internal/capi"
)

var (
	lineMarker = regexp.MustCompile(`^# \d+ (".*")`)
	definition = regexp.MustCompile(`^#(define|undef) (\w+)(?: (.*))?$`)
	quoted     = regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'`)
	// Their values are those of the place or the time of their use.
	unsteady = regexp.MustCompile(`\b__(FILE|LINE|DATE|TIME|TIMESTAMP|COUNTER)__\b`)
)

// macros lists those that may be constants, with no value yet.
func (r *Reader) macros() (macros []*Constant, err error) {
	text, err := r.run("", "-E", "-dD")
	file := ""
	for line := range strings.SplitSeq(string(text), "\n") {
		if marker := lineMarker.FindStringSubmatch(line); marker != nil {
			file, _ = strconv.Unquote(marker[1])
		} else if match := definition.FindStringSubmatch(line); match != nil && !strings.HasPrefix(file, "<") {
			macros = slices.DeleteFunc(macros, func(macro *Constant) bool { return macro.Name == match[2] })
			// What is no expression could also hide the lines after it.
			body := quoted.ReplaceAllString(match[3], "0")
			if match[2][0] != '_' && body != "" && !strings.ContainsAny(body, "{};") && strings.Count(body, "(") == strings.Count(body, ")") && !unsteady.MatchString(body) {
				macros = append(macros, &Constant{Name: match[2], File: file})
			}
		}
	}
	return macros, err
}

// question is a line of C that defines one constant, and what to do with its value.
type question struct {
	format string // takes the constant's name
	answer func(initializer string)
}

var builtinNames = slices.Sorted(maps.Keys(builtins))

func numberMacro() string {
	kinds := ""
	for i, name := range builtinNames {
		kinds += fmt.Sprintf(", %s: %d", name, i+1)
	}
	return "#define WASM_API_NUMBER(x) {_Generic((x)" + kinds + "), _Generic((x), float: 0, double: 0, default: (x)), __builtin_bit_cast(long long, (double)(x))}\n"
}

var threeNumbers = regexp.MustCompile(`\[i64 (\d+), i64 (-?\d+), i64 (-?\d+)\]`)

func number(expression string, answer func(kind capi.Kind, value string)) question {
	return question{"const long long %s[] = WASM_API_NUMBER(" + expression + ");", func(initializer string) {
		var index, integer, bits int64
		if _, err := fmt.Sscanf(threeNumbers.FindString(initializer), "[i64 %d, i64 %d, i64 %d]", &index, &integer, &bits); err != nil {
			return // An address, which only the linker knows.
		}
		switch kind, real := builtins[builtinNames[index-1]], math.Float64frombits(uint64(bits)); {
		case kind == capi.U64:
			answer(kind, fmt.Sprint(uint64(integer)))
		case kind != capi.F32 && kind != capi.F64:
			answer(kind, fmt.Sprint(integer))
		case !math.IsInf(real, 0) && !math.IsNaN(real):
			answer(kind, fmt.Sprint(real))
		}
	}}
}

func size(expression string, answer *uint32) question {
	return number(expression, func(_ capi.Kind, value string) { fmt.Sscan(value, answer) })
}

var (
	irString = regexp.MustCompile(`c"(.*)\\00"`)
	irEscape = regexp.MustCompile(`\\(\\|[0-9A-F]{2})`)
)

func (c *Constant) asText() question {
	return question{"const char %s[] = " + c.Name + ";", func(initializer string) {
		if c.Kind = capi.Text; irString.MatchString(initializer) {
			c.Value = irEscape.ReplaceAllStringFunc(irString.FindStringSubmatch(initializer)[1], func(escape string) string {
				if decoded, err := hex.DecodeString(escape[1:]); err == nil {
					return string(decoded)
				}
				return `\`
			})
		}
	}}
}

func (c *Constant) asNumber() question {
	return number(c.Name, func(kind capi.Kind, value string) { c.Kind, c.Value = kind, value })
}

// measure has the compiler work out every value, size and offset. It drops each macro that is no number and no UTF-8.
func (r *Reader) measure(declared *Declarations, records []*Record) error {
	var questions []question
	for _, macro := range declared.Macros {
		questions = append(questions, macro.asNumber(), macro.asText())
	}
	for _, enum := range declared.Enums {
		if enum.Kind = capi.I32; enum.spelling != "" {
			questions = append(questions, number("("+enum.spelling+")0", func(kind capi.Kind, _ string) { enum.Kind = kind }))
		}
		for _, member := range enum.Members {
			questions = append(questions, member.asNumber())
		}
	}
	for _, record := range records {
		if record.Regular {
			questions = append(questions, size("sizeof("+record.spelling+")", &record.Size))
		}
		for _, field := range record.Fields {
			questions = append(questions, size("__builtin_offsetof("+record.spelling+", "+field.Name+")", &field.Offset))
		}
	}
	unanswered, err := r.ask(questions)
	for _, record := range records {
		// A macro may have the name of a field.
		if slices.ContainsFunc(unanswered, func(q question) bool { return strings.Contains(q.format, "offsetof("+record.spelling+",") }) || record.Size == 0 {
			record.Regular, record.Fields = false, nil
		}
	}
	declared.Macros = slices.DeleteFunc(declared.Macros, func(macro *Constant) bool { return macro.Kind == "" || !utf8.ValidString(macro.Value) })
	return err
}

var (
	refusedLine = regexp.MustCompile(`(?m)^questions:(\d+):\d+: error: `)
	irConstant  = regexp.MustCompile(`(?m)^@` + capi.Prefix + `(\d+) = (.*)$`)
)

// ask leaves out the questions that do not compile, and returns them.
func (r *Reader) ask(questions []question) (refused []question, err error) {
	lines := make([]string, len(questions))
	for i, q := range questions {
		lines[i] = fmt.Sprintf(q.format, fmt.Sprint(capi.Prefix, i))
	}
	for {
		source := numberMacro() + "#line 1 \"questions\"\n" + strings.Join(lines, "\n") + "\n"
		code, err := r.run(source, "-S", "-emit-llvm", "-O0", "-g0", "-o", "-", "-ferror-limit=0", "-fno-caret-diagnostics")
		before := len(refused)
		if failure := new(refusal); errors.As(err, &failure) {
			for _, match := range refusedLine.FindAllStringSubmatch(failure.message, -1) {
				if line, _ := strconv.Atoi(match[1]); line <= len(lines) && lines[line-1] != "" {
					lines[line-1], refused = "", append(refused, questions[line-1])
				}
			}
		}
		if len(refused) > before {
			continue
		}
		for _, match := range irConstant.FindAllStringSubmatch(string(code), -1) {
			index, _ := strconv.Atoi(match[1])
			questions[index].answer(match[2])
		}
		return refused, err
	}
}
