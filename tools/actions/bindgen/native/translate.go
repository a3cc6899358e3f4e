package native

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"rules_wasm_c/tools/actions/bindgen/model"
)

// translate runs wasm2c, and fits its output to wasm_rules/native.
func translate(request *Request, module *model.Module, b *bindings) error {
	anonymous, err := anonymize(module, b)
	if err != nil {
		return err
	}
	output := request.Outputs.Translation
	command := exec.Command(request.Wasm2C, "-", "--module-name="+b.Unique, "--output="+output)
	command.Stdin = bytes.NewReader(anonymous)
	if message, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("wasm2c: %w\n%s", err, message)
	}
	source, err := os.ReadFile(output)
	if err != nil {
		return err
	}

	text, err := nameCallers(string(source), b.parsed.Functions)
	if err != nil {
		return err
	}
	insert := func(header, before string) {
		if !strings.Contains(text, before) {
			err = fmt.Errorf("the output of %s has no %q, so it is not the pinned version", filepath.Base(request.Wasm2C), before)
		}
		text = strings.Replace(text, before, fmt.Sprintf("#include \"wasm_rules/native/%s\"\n%s", header, before), 1)
	}
	insert("wasm2c_runtime.h", "#include <assert.h>")
	insert("wasm2c_scalar.h", "static inline void load_data(")
	if strings.Contains(text, "<simde/") {
		insert("wasm2c_simd.h", "#define DEFINE_SIMD_LOAD_FUNC")
	}
	if err != nil {
		return err
	}
	check := "BOUNDS_CHECK"
	if request.GuardPages {
		check = "GUARD_PAGES"
	}
	settings := fmt.Sprintf("#define WASM_RT_MEMCHECK_%s 1\n#define WASM_NATIVE_STATE w2c_%s\n", check, b.Unique)
	return errors.Join(os.WriteFile(output, []byte(settings+text), 0o666), keepGlobalsCurrent(request.Outputs.TranslationHeader))
}

var globalField = regexp.MustCompile(`(?m)^  u32 w2c_\w+;$`)

// keepGlobalsCurrent makes the globals volatile. The C compiler does not know that an access
// may trap, and would leave out a store of the stack pointer that only the trap reads.
func keepGlobalsCurrent(header string) error {
	text, err := os.ReadFile(header)
	if err != nil {
		return err
	}
	return os.WriteFile(header, globalField.ReplaceAll(text, []byte("  volatile$0")), 0o666)
}
