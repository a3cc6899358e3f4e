//go:build !linux

package buildbox

import "syscall"

// BuildBox is installed only on Linux.
var diesWithParent *syscall.SysProcAttr
