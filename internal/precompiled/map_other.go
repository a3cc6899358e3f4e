//go:build !unix

package precompiled

import (
	"errors"
	"os"
)

func mapExecutable(*os.File, int) ([]byte, error) { return nil, errors.New("this needs a Unix") }
