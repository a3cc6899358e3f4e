package workspace

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Tool returns the folder of a program that tools/launcher/provide-tool knows. The first call installs it.
func Tool(name string) (string, error) {
	call := exec.Command(filepath.Join(Root(), "tools/launcher/provide-tool"), name)
	call.Stderr = os.Stderr
	folder, err := call.Output()
	if err != nil {
		return "", fmt.Errorf("cannot install %s: %w", name, err)
	}
	return strings.TrimSpace(string(folder)), nil
}
