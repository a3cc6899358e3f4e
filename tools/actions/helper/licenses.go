package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"
)

type licensesRequest struct {
	Texts  []struct{ Name, File string }
	Output string
}

func writeLicenses(request *licensesRequest) error {
	var out bytes.Buffer
	rule := strings.Repeat("=", 78)
	for _, license := range request.Texts {
		text, err := os.ReadFile(license.File)
		if err != nil {
			return err
		}
		fmt.Fprintf(&out, "%s\n%s\n%s\n\n%s\n\n", rule, license.Name, rule, bytes.TrimRight(text, "\r\n"))
	}
	return os.WriteFile(request.Output, out.Bytes(), 0o666)
}
