// Command calls writes a call of every intrinsic that some headers define: `calls OUTPUT HEADER...`.
// intrinsics.c gives the calls their operands.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var upToSSE41 = []string{"xmmintrin.h", "emmintrin.h", "pmmintrin.h", "tmmintrin.h", "smmintrin.h"}

var (
	function = regexp.MustCompile(`(?m)^static __inline__ +(.+?) __attribute__\(\(.*?\)\)\s+(_mm_\w+)\s*\(([^)]*)\)`)
	macro    = regexp.MustCompile(`(?m)^#define +(_(?:mm|MM)_\w+)\(([^)]*)\)`)
	alias    = regexp.MustCompile(`(?m)^#define +(_mm_\w+) +(\w+)$`)
	constant = regexp.MustCompile(`(?m)^#define +(_MM_\w+) `)
	anyName  = regexp.MustCompile(`\b_(?:mm|MM)_\w+`)
	comment  = regexp.MustCompile(`//.*|(?s:/\*.*?\*/)`)
	lastWord = regexp.MustCompile(` *\w+$`)
)

// An intrinsic's parameters are C types, or this.
const immediate = "immediate"

type intrinsic struct {
	result     string
	parameters []string
}

// intrinsics.c calls these itself, as their operands are of other kinds.
var special = []string{"_mm_malloc", "_mm_free", "_MM_TRANSPOSE4_PS", "_MM_EXTRACT_FLOAT"}

// These have no one result on x86, or are not there with these types.
var onlyCompiled = regexp.MustCompile(`^_mm_(undefined|rcp_|rsqrt_|set_epi64$|setr_epi64$|set1_epi64$|getcsr|prefetch)|^_MM_GET_EXCEPTION_STATE`)

func split(list string) []string {
	if list == "" || list == "void" {
		return nil
	}
	return regexp.MustCompile(`,\s*`).Split(list, -1)
}

func describeFunction(result, parameters string) intrinsic {
	described := intrinsic{result: result}
	for _, parameter := range split(parameters) {
		if strings.HasSuffix(parameter, "__rounding") || strings.HasSuffix(parameter, "__imm8") {
			described.parameters = append(described.parameters, immediate)
		} else {
			described.parameters = append(described.parameters, lastWord.ReplaceAllString(parameter, ""))
		}
	}
	return described
}

// A macro has no types, so they follow from its name and those of its parameters.
func describeMacro(name, parameters string) intrinsic {
	vector := "__m128i"
	if strings.HasSuffix(strings.ToLower(name), "_ps") {
		vector = "__m128"
	} else if strings.Contains(name, "_pd") {
		vector = "__m128d"
	}
	described := intrinsic{result: "int"}
	for _, parameter := range split(parameters) {
		kind := immediate
		switch {
		case parameter == "dp":
			kind = "double *"
		case strings.Contains(name, "insert_epi") && (parameter == "__b" || parameter == "__i"):
			kind = "int"
		case parameter == "__a" || parameter == "__b" || parameter == "X" && vector == "__m128":
			kind = vector
		}
		if kind != immediate && !strings.Contains(name, "extract") {
			described.result = vector
		}
		described.parameters = append(described.parameters, kind)
	}
	return described
}

// immediates gives the constants to try, in the range that x86's compilers take.
func immediates(name string) []int {
	switch {
	case regexp.MustCompile(`(?i)extract|insert_epi|(blend|shuffle)_pd|pick_out`).MatchString(name):
		return []int{0, 1}
	case strings.Contains(name, "round") || strings.Contains(name, "blend_ps"):
		return []int{0, 1, 2, 3, 4, 9}
	}
	return []int{0, 1, 7, 16, 27, 32, 0xb6, 0xff}
}

func operand(kind string, position int) string {
	if strings.HasSuffix(kind, "*") {
		return fmt.Sprintf("(%s)memory", strings.ReplaceAll(kind, "const", ""))
	}
	members := map[string]string{"__m128": "ps", "__m128d": "pd", "__m128i": "si"}
	if member, ok := members[kind]; ok {
		return fmt.Sprintf("in[%d].%s", position%2, member)
	}
	return fmt.Sprintf("LANE(%s, %d)", kind, position)
}

func (i intrinsic) calls(name string) (lines string) {
	show := map[string]string{"void": "STORES", "__m128": "FLOATS", "__m128d": "DOUBLES", "__m128i": "BITS", "float": "FLOAT", "double": "FLOAT"}[i.result]
	if show == "" {
		show = "INTEGER"
	}
	constants := []int{0}
	if slices.Contains(i.parameters, immediate) {
		constants = immediates(name)
	}
	for _, constant := range constants {
		var operands []string
		for position, kind := range i.parameters {
			if kind == immediate {
				operands = append(operands, fmt.Sprint(constant))
			} else if strings.Contains(name, "comi") {
				operands = append(operands, fmt.Sprintf("WITHOUT_NAN(%s)", operand(kind, position)))
			} else {
				operands = append(operands, operand(kind, position))
			}
		}
		call := fmt.Sprintf("%s(%s)", name, strings.Join(operands, ", "))
		if onlyCompiled.MatchString(name) {
			lines += fmt.Sprintf("ONLY_COMPILED(%s(\"%s\", %s))\n", show, name, call)
		} else {
			lines += fmt.Sprintf("%s(\"%s/%d\", %s)\n", show, name, constant, call)
		}
	}
	return lines
}

func main() {
	var text string
	for _, path := range os.Args[2:] {
		if slices.Contains(upToSSE41, filepath.Base(path)) {
			header, err := os.ReadFile(path)
			if err != nil {
				log.Fatal(err)
			}
			text += comment.ReplaceAllString(string(header), "")
		}
	}

	intrinsics := map[string]intrinsic{}
	for _, match := range function.FindAllStringSubmatch(text, -1) {
		intrinsics[match[2]] = describeFunction(match[1], match[3])
	}
	for _, match := range macro.FindAllStringSubmatch(text, -1) {
		intrinsics[match[1]] = describeMacro(match[1], match[2])
	}
	for _, match := range alias.FindAllStringSubmatch(text, -1) {
		intrinsics[match[1]] = intrinsics[match[2]]
	}
	var constants []string
	for _, match := range constant.FindAllStringSubmatch(text, -1) {
		constants = append(constants, match[1])
	}

	var output string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(anyName.FindAllString(text, -1)))) {
		described, known := intrinsics[name]
		switch {
		case slices.Contains(special, name):
		case slices.Contains(constants, name):
			output += fmt.Sprintf("CONSTANT(%s)\n", name)
		case known:
			output += described.calls(name)
		default:
			log.Fatalf("the headers mention %s, but no definition of it was understood", name)
		}
	}
	if err := os.WriteFile(os.Args[1], []byte(output), 0o666); err != nil {
		log.Fatal(err)
	}
}
