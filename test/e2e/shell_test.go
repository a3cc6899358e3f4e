//go:build e2e

package e2e

import (
	"os"
	"os/exec"
)

// try runs a script in the folder, with the folder's environment. It returns all that the script printed, and its exit code.
func (f folder) try(script string, arguments ...string) (string, int) {
	bash := exec.Command("bash", append([]string{"-euc", script, "bash"}, arguments...)...)
	bash.Dir, bash.Env = f.Dir, append(os.Environ(), f.Env...)
	output, err := bash.CombinedOutput()
	if bash.ProcessState == nil {
		f.must(err)
	}
	return string(output), bash.ProcessState.ExitCode()
}

// shell runs a script that must pass.
func (f folder) shell(script string, arguments ...string) string {
	f.Helper()
	output, code := f.try(script, arguments...)
	if code != 0 {
		f.Fatalf("%s %q gave exit code %d:\n%s", script, arguments, code, output)
	}
	return output
}

func (f folder) prints(script, want string) {
	f.Helper()
	if got := f.shell(script); got != want {
		f.Errorf("%s\nprinted %q; want %q", script, got, want)
	}
}

func (f folder) exits(code int, script string, wanted ...string) string {
	f.Helper()
	output, got := f.try(script)
	if got != code {
		f.Fatalf("%s gave exit code %d; want %d\n%s", script, got, code, output)
	}
	mentions(f, output, wanted...)
	return output
}
