package buildbox

import "syscall"

var diesWithParent = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
