package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheCommittedPageIsFresh(t *testing.T) {
	want, err := render(os.DirFS("../.."), publicFiles)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile("../../" + pagePath); err != nil || string(got) != want {
		t.Errorf("%s is stale. To refresh it: %s", pagePath, refresh)
	}
}

func renderOne(private string) (string, error) {
	return render(fstest.MapFS{
		"rules/defs.bzl":           {Data: []byte("load(\"//rules/private:it.bzl\", _it = \"thing\")\nit = _it\n")},
		"rules/private/it.bzl":     {Data: []byte("load(\":shared.bzl\", \"SHARED\", \"SIZES\")\n" + strings.ReplaceAll(private, "'", "`"))},
		"rules/private/shared.bzl": {Data: []byte("SIZES = [\n 1,\n 2,\n]\nSHARED = {\"on\": attr.bool(doc = \"Is \" + \"on.\"), \"_tool\": attr.label()}\n")},
	}, []string{"rules/defs.bzl"})
}

func TestEachKindOfExport(t *testing.T) {
	for source, wanted := range map[string][]string{
		`def thing(name, *, sizes = SIZES, mode = "a|b", **kwargs):
    """Does it.

    '''starlark
    Args:
        kept()
    '''

    Args:
      name: its
        name.
      sizes: some.

        - one
          more
      mode: wasm-opt mode.
      **kwargs: others.

    Returns:
      A value.
    """`: {
			"| ['it'](#it) | Does it. |", "'''starlark\nArgs:\n    kept()\n'''\n\n| Parameter", "| 'name' | required | Its name. |",
			"| 'sizes' | '[1, 2]' | Some. |", `| 'mode' | '"a\|b"' | wasm-opt mode. |`, "| '**kwargs' |  | Others. |",
			"**Returns:** A value.", "### 'sizes' of it\n\n- one\n  more\n",
		},
		"def _a():\n  \"Is a.\"\nthing = struct(a = _a)": {"['it.a'](#ita)", "## it.a\n\nIs a.\n"},
		`thing = repository_rule(doc = "Gets.", attrs = SHARED | {"urls": attr.string_list(mandatory = True, doc = "Where.")})`: {
			"*A repository rule.*", "| 'name' | required |", "| 'on' | 'False' | Is on. |\n| 'urls' | required | Where. |",
		},
		`_tag = tag_class(doc = "Pins.", attrs = {"v": attr.string(default = "1", doc = "Version.")})
thing = module_extension(doc = "Extends.", tag_classes = {"pin": _tag})`: {"Extends.\n\n## it.pin", `| 'v' | '"1"' | Version. |`},
	} {
		page, err := renderOne(source)
		for _, want := range wanted {
			if want = strings.ReplaceAll(want, "'", "`"); err != nil || !strings.Contains(page, want) {
				t.Errorf("%q is not in (%v):\n%s", want, err, page)
			}
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for source, want := range map[string]string{
		"def thing(a):\n  \"Does.\"":                              "it.bzl:2: it does not describe a",
		"def thing():\n  pass":                                    "it has no description",
		"def thing():\n  \"Does.\\n\\nArgs:\\n  old: gone.\"":     "it has no parameter old",
		"def thing(a):\n  \"Does.\\nArgs:\\n  a: x\\n  a: y\"":    "has a twice",
		"def thing(a):\n  \"Does.\\nArgs:\\n  a: x\\n  goes on\"": `the line "goes on"`,
		"def thing():\n  \"Does.\\n'''\"":                         "has no end",
		`thing = rule(doc = "Does.", attrs = {"a": attr.int()})`:  "it does not describe a",
		`thing = rule(doc = "Does.", attrs = make())`:             "dict literals",
		`thing = rule(doc = "Does.", attrs = {"a": make()})`:      "write a as a call",
		`thing = 3`:                    "it is not a def",
		`load(":absent.bzl", "thing")`: "rules/private/absent.bzl",
	} {
		if _, err := renderOne(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v; want %q", source, err, want)
		}
	}
}

func FuzzDocstring(f *testing.F) {
	f.Add("Does.\n\n    Args:\n      a: x\n        y\n\n    Returns:\n      z\n    ```\n    Args:\n    ```")
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := parseDocstring(text)
		if err != nil {
			return
		}
		parts := doc.body + "\n" + doc.returns
		for name, meaning := range doc.args {
			parts += "\n" + name + "\n" + meaning
		}
		if strings.Count(parts, "x") != strings.Count(text, "x") {
			t.Errorf("%q loses or repeats text: %+v", text, doc)
		}
	})
}
