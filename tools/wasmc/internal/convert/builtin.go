package convert

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/host/imageroute"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/tools/wasmc/internal/module"
)

//go:embed builtin
var builtin embed.FS

// loadBuiltins compiles nothing. With an error it gives no formats, so that the help still prints.
var loadBuiltins = sync.OnceValues(func() (*imageroute.Converter, error) {
	route, err := builtin.ReadFile("builtin/route.json")
	if err != nil {
		return new(imageroute.Converter), errors.New("this wasmc has no codecs, since Bazel did not build it. Build //tools/wasmc")
	}
	c, err := imageroute.Parse(route)
	if err != nil {
		return new(imageroute.Converter), err
	}
	for name, declared := range c.Declarations {
		wasm, err := builtin.ReadFile("builtin/" + name + ".wasm")
		if err != nil {
			return new(imageroute.Converter), err
		}
		file := module.File{Name: name, Wasm: wasm}
		file.Declare(&declared)
		c.Add(name, &codec{file.Modes, sync.OnceValues(func() (*engine.Module, error) { return file.Load(context.Background()) })})
	}
	return c, nil
})

// codec is a built-in component, which is compiled on first use.
type codec struct {
	modes   []qip.Mode
	compile func() (*engine.Module, error)
}

// UseShare lends a new instance, and closes it at once, since an idle one would hold memory that no file accounts for.
func (c *codec) UseShare(ctx context.Context, _ float64, use func(*qip.Instance) error) error {
	compiled, err := c.compile()
	if err != nil {
		return err
	}
	instance, err := qip.Instantiate(ctx, compiled, c.modes)
	if err != nil {
		return err
	}
	defer instance.Close(ctx)
	return use(instance)
}

func printLicenses(c *imageroute.Converter, out io.Writer) error {
	for _, name := range slices.Sorted(maps.Keys(c.Declarations)) {
		text, _ := builtin.ReadFile("builtin/" + name + ".licenses.txt")
		if _, err := fmt.Fprintf(out, "In %s:\n\n%s", name, text); err != nil {
			return err
		}
	}
	return nil
}
