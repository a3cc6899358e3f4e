package native

import (
	"errors"
	"fmt"
	"os"
	"strings"
)

// describeProgram checks that the module can be a program, and finds its entry.
func (b *bindings) describeProgram() error {
	declared, err := os.ReadFile(b.WASIHeader)
	if err != nil {
		return err
	}
	for _, function := range b.Imports {
		if function.WASI == "" || !strings.Contains(string(declared), " wasi_"+function.WASI+"(") {
			return fmt.Errorf("%s imports %s, which a wasm_native_binary does not provide. Use wasm_native_library, and pass the import from a cc_binary",
				b.Declaration.Label, function.Name)
		}
	}
	if len(b.Functions) == 0 {
		return errors.New(b.Declaration.Label + " exports no function, so the program could do nothing. Add one to its `exports`")
	}
	// In order of name, so _start comes first.
	for _, function := range b.Functions {
		if function.Name != "_start" && function.Name != "main" {
			continue
		}
		switch function.Signature.String() {
		case "() -> ()", "() -> (i32)", "(i32, i32) -> (i32)":
			b.Entry = function.Name
			return nil
		}
	}
	return nil
}
