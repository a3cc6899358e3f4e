//go:build !unix || aix || solaris

package llvm

import (
	"errors"
	"os"
)

func lock(*os.File) error { return errors.New("the compiler does not run on this system") }
