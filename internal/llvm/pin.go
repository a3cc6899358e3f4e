package llvm

import (
	_ "embed"
	"encoding/json"
)

// The rules read this file too.
//
//go:embed pin.json
var pinFile []byte

// Pin is the npm package that has LLVM as a WASI module.
var Pin struct {
	Package, File, SHA256 string
	Module, Resources     string // paths in File; the second is a tar file of headers and libraries
	// CwdAddress is that of wasi-libc's __wasilibc_cwd: the one word of the module's last data segment that points to "/".
	CwdAddress uint32 `json:"cwd_address"`
}

func init() {
	if err := json.Unmarshal(pinFile, &Pin); err != nil {
		panic(err)
	}
}
