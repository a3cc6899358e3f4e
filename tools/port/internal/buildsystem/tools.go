package buildsystem

import (
	"fmt"
	"os"
	"os/exec"
	"strings"

	"rules_wasm_c/internal/runspec"
)

// provide has the launcher install a pinned set of programs, once, and puts them on the build's path.
func (s *Session) provide(name string) error {
	script, err := runspec.File(os.Getenv("RULES_WASM_C_PROVIDE_TOOL")).Path()
	if err != nil {
		return err
	}
	call := exec.Command(script, name)
	call.Stderr = os.Stderr
	folder, err := call.Output()
	if err != nil {
		return fmt.Errorf("cannot install %s from conda-forge: %w", name, err)
	}
	s.tools = strings.TrimSpace(string(folder))
	return nil
}
