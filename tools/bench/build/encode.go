package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/pictures"
)

// sameEncoding checks that the two builds made the same program.
func sameEncoding(ours, theirs string) error {
	input := pictures.BMP(pictures.Cutout(320, 200))
	want, ourErr := encode(ours, input)
	got, theirErr := encode(theirs, input)
	if err := errors.Join(ourErr, theirErr); err != nil {
		return err
	}
	if !bytes.HasPrefix(got, []byte("RIFF")) || !bytes.Equal(got, want) {
		return fmt.Errorf("the modules wrote different files: ours %d bytes, and emcc's %d", len(want), len(got))
	}
	return nil
}

func encode(path string, input []byte) ([]byte, error) {
	ctx := context.Background()
	wasm, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	module, err := engine.Compile(ctx, wasm, nil)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	defer module.Close(ctx)
	instance, err := qip.Instantiate(ctx, module, nil)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	// emcc leaves its constructors to the host.
	if instance.Export("_initialize") != nil {
		if _, err := instance.Call(ctx, "_initialize"); err != nil {
			return nil, err
		}
	}
	return instance.Render(ctx, input, nil)
}
