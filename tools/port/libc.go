package main

import (
	"regexp"
	"slices"

	"rules_wasm_c/internal/configheader"
	"rules_wasm_c/internal/libsymbols"
)

// provider is what defines a symbol that the library does not.
type provider string

const (
	libArena    provider = "arena"
	libBuiltins provider = "builtins"
	libC        provider = "c"
	guard       provider = "guard"
	host        provider = "host"
	nobody      provider = ""
)

var (
	allocation = regexp.MustCompile("^" + libsymbols.Allocation + "$")
	copying    = regexp.MustCompile("^" + libsymbols.Copying + "$")
	jump       = regexp.MustCompile("^" + libsymbols.Jump + "$")
	hostFree   = regexp.MustCompile(`^(v?((s|sn|as)printf|sscanf)|(asc|c|diff|gm|local|mk|strf|strp)time(_r)?|timegm|atexit)$`)
	process    = regexp.MustCompile(`env$|(?i:exit)$|^(system|realpath|mk\w*temps?|getloadavg)$`)

	// libs:c has what the first declare, less `process`. Of the second it has only `hostFree`.
	libcHeaders = []string{"stdint.h", "string.h", "strings.h", "stdlib.h", "math.h", "ctype.h", "inttypes.h", "wchar.h", "wctype.h", "locale.h", "regex.h", "errno.h", "assert.h"}
	hostHeaders = []string{"stdio.h", "time.h", "unistd.h", "fcntl.h", "signal.h", "pthread.h", "dirent.h", "dlfcn.h", "sys/mman.h", "sys/resource.h", "sys/stat.h", "sys/time.h"}
)

// findStandardHeaders leaves out those that the user's own sysroot lacks or refuses, which would fail every probe.
func (c *compiler) findStandardHeaders() error {
	c.standardHeaders = slices.Concat(libcHeaders, hostHeaders, []string{"malloc.h"})
	if all, err := c.Symbol(configheader.Probe{Name: "size_t", Headers: c.standardHeaders}); err != nil || all.On {
		return err
	}
	c.standardHeaders = slices.DeleteFunc(c.standardHeaders, func(header string) bool {
		found, _ := c.Header(header)
		return !found.On
	})
	return nil
}

// providerOf also returns the header that declares the symbol, if a standard one does.
func (c *compiler) providerOf(symbol string) (provider, string, error) {
	if jump.MatchString(symbol) {
		return guard, "", nil
	}
	header, err := c.declaring(symbol, c.standardHeaders)
	switch {
	case err != nil || header == "":
		return nobody, "", err
	case allocation.MatchString(symbol):
		return libArena, header, nil
	case copying.MatchString(symbol):
		return libBuiltins, header, nil
	case hostFree.MatchString(symbol) || slices.Contains(libcHeaders, header) && !process.MatchString(symbol):
		return libC, header, nil
	case header == "malloc.h":
		return nobody, "", nil
	}
	return host, header, nil
}

// declaring returns the first of some headers that declares a symbol, in few compilations.
func (c *compiler) declaring(symbol string, headers []string) (string, error) {
	declared, err := c.Symbol(configheader.Probe{Name: symbol, Headers: headers})
	if err != nil || !declared.On {
		return "", err
	}
	for len(headers) > 1 {
		half := len(headers) / 2
		if declared, err = c.Symbol(configheader.Probe{Name: symbol, Headers: headers[:half]}); err != nil {
			return "", err
		} else if declared.On {
			headers = headers[:half]
		} else {
			headers = headers[half:]
		}
	}
	return headers[0], nil
}
