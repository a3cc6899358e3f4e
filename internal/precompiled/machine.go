package precompiled

import (
	"context"
	"crypto/sha256"
	"fmt"
	"runtime"
	"sync"

	"github.com/tetratelabs/wazero"

	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/internal/wazeroversion"
)

// fingerprint is equal on two machines that can run each other's machine code.
type fingerprint [sha256.Size]byte

// probe has the instructions for which wazero asks the processor, those that we rewrite for it, and those that reach into wazero's own records.
const probe = "\x00asm\x01\x00\x00\x00" +
	"\x01\x06\x01\x60\x01\x7f\x01\x7f" + // type (i32) -> (i32)
	"\x02\x07\x01\x01m\x01f\x00\x00" + // an imported function
	"\x03\x02\x01\x00" + // a function
	"\x04\x04\x01\x70\x00\x01" + // a table
	"\x05\x03\x01\x00\x01" + // a memory
	"\x06\x06\x01\x7f\x01\x41\x00\x0b" + // a global
	"\x0a\x18\x01\x16\x00" +
	"\x20\x00\x67\x68\x69" + // local.get, clz, ctz, popcnt
	"\x20\x00\x6f" + // local.get, rem_s
	"\x28\x02\x00\x40\x00" + // load, memory.grow
	"\x10\x00\x23\x00\x11\x00\x00\x0b" // call, global.get, call_indirect

var thisMachine = sync.OnceValues(func() (fingerprint, error) {
	ctx := context.Background()
	engine := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigCompiler())
	defer engine.Close(ctx)
	module, err := wasmbin.Parse([]byte(probe))
	if err == nil {
		err = module.AvoidWazeroFaults()
	}
	if err != nil {
		return fingerprint{}, err
	}
	compiled, err := engine.CompileModule(ctx, module.Bytes())
	if err != nil {
		return fingerprint{}, err
	}
	code, err := codeOf(compiled)
	if err != nil {
		return fingerprint{}, err
	}
	return sha256.Sum256(fmt.Append(nil, knownWazero, runtime.GOOS, *code.bytes)), nil
})

// canMapCode is a variable for the tests.
var canMapCode = func() bool {
	if wazeroversion.Release() != knownWazero {
		return false
	}
	_, err := thisMachine() // A patched copy may keep its version.
	return err == nil
}

// Machine names the machines and the wazero for which Write compiles, as a folder may be named.
func Machine() (string, error) {
	if !canMapCode() {
		key, err := wazeroversion.Key()
		return fmt.Sprintf("%s-%s-%.8x", runtime.GOARCH, key, wasmbin.SourceDigest()), err
	}
	machine, err := thisMachine()
	return fmt.Sprintf("%s-%x", runtime.GOARCH, machine[:8]), err
}
