package link

import (
	"fmt"
	"maps"
	"testing"
)

func archiveMember(name, content string) string {
	return fmt.Sprintf("%-48s%-10d`\n%s%s", name, len(content), content, "\n"[:len(content)%2])
}

// sampleArchive has f and g in a.o, and g and h in a member with a long name.
func sampleArchive() []byte {
	names, first, second := archiveMember("//", "a_rather_long_name.o/\n"), archiveMember("a.o/", "one"), archiveMember("/0", "two!")
	index := func(a, b int) string {
		return archiveMember("/", string([]byte{0, 0, 0, 4, 0, 0, 0, byte(a), 0, 0, 0, byte(a), 0, 0, 0, byte(b), 0, 0, 0, byte(b)})+"f\x00g\x00g\x00h\x00")
	}
	start := len(archiveMagic + index(0, 0) + names)
	return []byte(archiveMagic + index(start, start+len(first)) + names + first + second)
}

func TestTheFirstMemberThatDefinesEachSymbol(t *testing.T) {
	got := map[string]string{}
	for symbol, definer := range definers(sampleArchive()) {
		got[symbol] = definer.name + " " + string(definer.content)
	}
	if want := map[string]string{"f": "a.o one", "g": "a.o one", "h": "a_rather_long_name.o two!"}; !maps.Equal(got, want) {
		t.Errorf("got %q; want %q", got, want)
	}
}

func FuzzDefiners(f *testing.F) {
	sample := sampleArchive()
	for size := range len(sample) + 1 {
		f.Add(sample[:size])
	}
	f.Fuzz(func(t *testing.T, archive []byte) {
		for symbol, definer := range definers(archive) {
			if end := definer.offset + memberHeaderSize + len(definer.content); end > len(archive) {
				t.Errorf("the member of %q ends at %d, in an archive of %d bytes", symbol, end, len(archive))
			}
		}
	})
}
