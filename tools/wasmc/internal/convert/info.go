package convert

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/pflag"

	"rules_wasm_c/host/imageroute"
	"rules_wasm_c/tools/wasmc/internal/cli"
)

// InfoCommand describes `wasmc info`.
var InfoCommand = cli.Command{
	Name:    "info",
	Summary: "Print what the headers of images say",
	Forms:   []string{"FILE..."},
	Describe: func() string {
		return "It prints each file's format, upright size, frames and alpha, and decodes nothing."
	},
	Define: func(*pflag.FlagSet) cli.Action { return printInfo },
}

func printInfo(ctx context.Context, operands []string) (failed error) {
	c, err := loadBuiltins()
	if err != nil {
		return err
	} else if len(operands) == 0 {
		return cli.Usage("name an image, or - for standard input")
	}
	for _, path := range operands {
		line, err := describe(ctx, c, path)
		if err != nil {
			cli.Report(err)
			failed = cli.Failed
		} else if _, err := fmt.Println(line); err != nil {
			return err
		}
	}
	return failed
}

func describe(ctx context.Context, c *imageroute.Converter, path string) (string, error) {
	var input io.Reader = os.Stdin
	if err := cli.RefuseKeyboard(path); err != nil {
		return "", err
	} else if path != cli.Standard {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer file.Close()
		input = file
	}
	format, header, err := c.Identify(ctx, input)
	if err != nil {
		return "", fmt.Errorf("%s: %w", cli.InputName(path), err)
	}
	return fmt.Sprintf("%s: format=%s width=%d height=%d frames=%d alpha=%t", cli.InputName(path), format.Name, header.Size.X, header.Size.Y, header.Frames, header.Alpha), nil
}
