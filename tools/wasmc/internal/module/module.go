// Package module finds a module's file and those that the rules write beside it.
package module

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/internal/jsonfile"
	"rules_wasm_c/internal/policy"
	"rules_wasm_c/internal/wasmbin"
)

// File is a module, and what is known of it.
type File struct {
	Name  string
	Wasm  []byte
	Modes []qip.Mode
}

// Beside names a file that belongs to NAME.wasm or NAME.named.wasm, such as NAME.map.json.
func Beside(path, suffix string) string {
	return strings.TrimSuffix(strings.TrimSuffix(path, ".wasm"), ".named") + suffix
}

// Read reads a module, and the names of its rejections if its declaration is beside it.
func Read(path string) (*File, error) {
	wasm, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(wasm, []byte("\x00asm")) {
		return nil, fmt.Errorf("%s is not a WebAssembly module", path)
	}
	file := &File{Name: Beside(filepath.Base(path), ""), Wasm: wasm}
	declaration, err := jsonfile.Read[policy.Declaration](Beside(path, ".declaration.json"))
	if errors.Is(err, fs.ErrNotExist) {
		return file, nil
	} else if err != nil {
		return nil, err
	}
	file.Declare(declaration)
	return file, nil
}

// ErrOtherCode is a NAME.named.wasm from another build.
var ErrOtherCode = errors.New("has other code, so its names are not used. Build both again")

// Named reads the copy with function names that lies beside a shipped module. It gives that file's path in any case.
func Named(path string, shipped []byte) (_ *wasmbin.Module, namedPath string, err error) {
	namedPath = Beside(path, ".named.wasm")
	wasm, err := os.ReadFile(namedPath)
	if err != nil {
		return nil, namedPath, err
	} else if !wasmbin.IsNamedCopy(wasm, shipped) {
		return nil, namedPath, ErrOtherCode
	}
	named, err := wasmbin.Parse(wasm)
	return named, namedPath, err
}

// Declare takes the names of rejections from a declaration.
func (f *File) Declare(declaration *policy.Declaration) {
	if declaration.Component != nil {
		f.Modes = declaration.Component.Rejections
	}
}

// Without a cache folder, wasmc is only slower to start.
var useCache = sync.OnceFunc(func() {
	if user, err := os.UserCacheDir(); err == nil {
		_ = engine.SetCacheDir(filepath.Join(user, "wasmc"))
	}
})

// Load compiles the module, or finds its code in the user's cache folder.
func (f *File) Load(ctx context.Context) (*engine.Module, error) {
	useCache()
	compiled, err := engine.Load(ctx, f.Wasm)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return compiled, nil
}

// Stage makes a new instance, which the caller closes.
func (f *File) Stage(ctx context.Context, compiled *engine.Module, uniforms qip.Uniforms) (qip.Stage, error) {
	instance, err := qip.Instantiate(ctx, compiled, f.Modes)
	if err != nil {
		err = fmt.Errorf("%s: %w", f.Name, err)
	}
	return qip.Stage{Name: f.Name, Instance: instance, Uniforms: uniforms}, err
}
