package precompiled

import (
	"context"
	"crypto/sha256"
	"fmt"
	"runtime"
	"sync"

	"github.com/tetratelabs/wazero"
)

// fingerprint is equal on two machines that can run each other's machine code.
type fingerprint [sha256.Size]byte

// probe has the instructions for which wazero asks the processor, and those that reach into wazero's own records.
const probe = "\x00asm\x01\x00\x00\x00" +
	"\x01\x06\x01\x60\x01\x7f\x01\x7f" + // type (i32) -> (i32)
	"\x02\x07\x01\x01m\x01f\x00\x00" + // an imported function
	"\x03\x02\x01\x00" + // a function
	"\x04\x04\x01\x70\x00\x01" + // a table
	"\x05\x03\x01\x00\x01" + // a memory
	"\x06\x06\x01\x7f\x01\x41\x00\x0b" + // a global
	"\x0a\x15\x01\x13\x00" +
	"\x20\x00\x67\x68\x69" + // local.get, clz, ctz, popcnt
	"\x28\x02\x00\x40\x00" + // load, memory.grow
	"\x10\x00\x23\x00\x11\x00\x00\x0b" // call, global.get, call_indirect

var thisMachine = sync.OnceValues(func() (fingerprint, error) {
	ctx := context.Background()
	engine := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigCompiler())
	defer engine.Close(ctx)
	compiled, err := engine.CompileModule(ctx, []byte(probe))
	if err != nil {
		return fingerprint{}, err
	}
	code, err := codeOf(compiled)
	if err != nil {
		return fingerprint{}, err
	}
	return sha256.Sum256(fmt.Append(nil, wazeroVersion, runtime.GOOS, *code.bytes)), nil
})

// Machine names the machines for which Write compiles, as a folder may be named.
func Machine() (string, error) {
	machine, err := thisMachine()
	return fmt.Sprintf("%s-%x", runtime.GOARCH, machine[:8]), err
}
