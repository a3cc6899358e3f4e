package wazeroversion

import (
	"bytes"
	"os"
	"testing"
)

func TestTheReleaseIsThatOfGoMod(t *testing.T) {
	if os.Getenv("TEST_SRCDIR") == "" {
		t.Skip("the go command gives a test no versions")
	}
	requirements, err := os.ReadFile("../../go.mod")
	if key, _ := Key(); err != nil || key != Release() || !bytes.Contains(requirements, []byte("/wazero "+key+"\n")) {
		t.Errorf("the key is %q (%v)", key, err)
	}
}
