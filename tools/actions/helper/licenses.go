package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

type licensesRequest struct {
	Texts   []struct{ Name, File string }
	Unknown []string // the labels of other projects' libraries that name no licence
	Output  string
}

func writeLicenses(request *licensesRequest) error {
	var out bytes.Buffer
	rule := strings.Repeat("=", 78)
	section := func(title string, text []byte) {
		fmt.Fprintf(&out, "%s\n%s\n%s\n\n%s\n\n", rule, title, rule, bytes.TrimRight(text, "\r\n"))
	}
	for _, library := range request.Unknown {
		section(library, []byte("The licence of this library is unknown."))
		fmt.Fprintf(os.Stderr, "warning: %s lacks the licence of %s. Name it in `license_files` of a wasm_sources, or in `applicable_licenses` of a cc_library.\n",
			filepath.Base(request.Output), library)
	}
	for _, license := range request.Texts {
		text, err := os.ReadFile(license.File)
		if err != nil {
			return err
		}
		section(license.Name, text)
	}
	return os.WriteFile(request.Output, out.Bytes(), 0o666)
}
