package cc

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"rules_wasm_c/internal/llvm"
	"rules_wasm_c/tools/wasmc/internal/cli"
)

// installation is the folder of the unpacked package.
type installation string

func (i installation) module() string  { return filepath.Join(string(i), "llvm.wasm") }
func (i installation) sysroot() string { return filepath.Join(string(i), "usr") }

// create fetches the package, and unpacks it into the empty folder.
func (i installation) create(ctx context.Context) error {
	scratch, err := cli.Scratch(string(i))
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	archive, err := fetch(ctx, scratch)
	if err != nil {
		return err
	}
	if err := i.fill(archive); err != nil {
		return fmt.Errorf("cannot unpack the compiler: %w", err)
	}
	return nil
}

func (i installation) fill(archive []byte) error {
	plain, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return err
	}
	return eachFile(plain, func(name string, content io.Reader) error {
		switch name {
		case llvm.Pin.Module:
			return writeFile(i.module(), content)
		case llvm.Pin.Resources:
			return eachFile(content, func(name string, content io.Reader) error {
				return writeFile(filepath.Join(i.sysroot(), name), content)
			})
		}
		return nil
	})
}

func eachFile(archive io.Reader, visit func(name string, content io.Reader) error) error {
	for files := tar.NewReader(archive); ; {
		header, err := files.Next()
		if err == io.EOF {
			return nil
		}
		if err == nil && header.Typeflag == tar.TypeReg && filepath.IsLocal(header.Name) {
			err = visit(header.Name, files)
		}
		if err != nil {
			return err
		}
	}
}

func writeFile(path string, content io.Reader) error {
	data, err := io.ReadAll(content)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}
