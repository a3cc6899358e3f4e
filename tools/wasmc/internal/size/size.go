// Package size is `wasmc size`.
package size

import (
	"context"
	"encoding/json"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"rules_wasm_c/tools/wasmc/internal/cli"
)

// Command describes it.
var Command = cli.Command{
	Name:    "size",
	Summary: "Show where a module's bytes go, or how two builds differ",
	Forms:   []string{"A.wasm [--why SYMBOL | --html FILE]", "OLD.wasm NEW.wasm"},
	Details: `Names come from the module or from NAME.named.wasm beside it, and libraries from
NAME.map.json. bazel build --output_groups=+link_map writes both. An inlined
function counts as part of its caller.`,
	Define: func(flags *pflag.FlagSet) cli.Action {
		o := &options{}
		flags.IntVarP(&o.top, "top", "n", 20, "list the `N` largest functions; 0 is all")
		flags.StringVar(&o.why, "why", "", "show what brought `SYMBOL` into the module")
		flags.StringVar(&o.html, "html", "", "write a treemap to `FILE`")
		flags.BoolVar(&o.json, "json", false, "print JSON, with every function")
		return o.run
	},
}

type options struct {
	top       int
	why, html string
	json      bool
}

func (o *options) run(_ context.Context, paths []string) error {
	single := o.why != "" || o.html != ""
	switch {
	case len(paths) == 0 || len(paths) > 2:
		return cli.Usage("name one module, or two to compare")
	case single && len(paths) == 2:
		return cli.Usage("--why and --html take one module")
	case (o.why != "" && o.html != "") || (single && o.json):
		return cli.Usage("give only one of --why, --html and --json")
	case o.top < 0:
		return cli.Usage("--top must be 0 or more")
	}
	var builds []*build
	for _, path := range paths {
		b, err := readBuild(path)
		if err != nil {
			return err
		}
		builds = append(builds, b)
	}
	if o.html != "" {
		return writeTreemap(builds[0], o.html)
	}

	var text strings.Builder
	switch {
	case o.why != "":
		if err := builds[0].explain(&text, o.why); err != nil {
			return err
		}
	case o.json:
		var value any = builds[0].sizes()
		if len(builds) == 2 {
			value = compare(builds[0].sizes(), builds[1].sizes())
		}
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	case len(builds) == 2:
		compare(builds[0].sizes(), builds[1].sizes()).print(&text, o.top)
	default:
		builds[0].sizes().print(&text, o.top)
	}
	return cli.Write(cli.Standard, []byte(cli.Printable(text.String())))
}
