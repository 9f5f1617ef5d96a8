package integration

import "syscall"

// Cleanups do not run when a test binary times out, so the kernel ends its children.
func init() { childAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
