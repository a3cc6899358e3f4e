// Package core is what both engines share. It needs only the standard library.
package core

import "errors"

// ErrClosed is the use of an instance that has been closed, or has trapped.
var ErrClosed = errors.New("the instance is closed, or has trapped")
