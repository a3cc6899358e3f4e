package profdata

import (
	"bytes"
	"testing"
)

const sample = "# A comment.\n:fe\nab\n7\n2\n5\n3\n\nc\n9\n1\n4\n"

func TestAFileAsWindowsSavesItGivesTheSameProfile(t *testing.T) {
	plain, _ := parse(sample)
	windows, err := parse("\ufeff" + string(bytes.ReplaceAll([]byte(sample), []byte("\n"), []byte("\r\n"))))
	if err != nil || len(plain) != 2 || !bytes.Equal(index(plain), index(windows)) {
		t.Errorf("got %v and %v, with the error %v", plain, windows, err)
	}
}

func TestACutProfileIsRefused(t *testing.T) {
	for _, text := range []string{"f", "f\n1", "f\n1\n0", "f\n1\n2\n3", "f\n1\n1\nx", "f\n1\n99999999999999"} {
		if _, err := parse(text); err == nil {
			t.Errorf("%q passes", text)
		}
	}
}

func FuzzIndex(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		if functions, err := parse(text); err == nil && len(index(functions))%8 != 0 {
			t.Error("the profile is no whole number of words")
		}
	})
}
