package llvm

import (
	"os"
	"testing"

	"github.com/tetratelabs/wazero/experimental/sys"
	"github.com/tetratelabs/wazero/experimental/sysfs"
)

func TestANewFileHasTheModeOfAnyOtherProgramsFile(t *testing.T) {
	t.Chdir(t.TempDir())
	file, errno := usualModes{sysfs.DirFS(".")}.OpenFile("guest", sys.O_CREAT|sys.O_WRONLY, 0o600)
	if err := os.WriteFile("host", nil, 0o666); err != nil || errno != 0 {
		t.Fatal(err, errno)
	}
	defer file.Close()
	guest, _ := os.Stat("guest")
	if host, _ := os.Stat("host"); guest.Mode() != host.Mode() {
		t.Errorf("got %v; want %v", guest.Mode(), host.Mode())
	}
}
