package counts

import (
	"crypto/md5"
	"encoding/binary"
	"strings"
	"testing"
)

// sample has one record at 0, its two counters at 48, and the names at 64.
func sample() []byte {
	digest := md5.Sum([]byte("a.c:g"))
	memory, _ := binary.Append(nil, le, record{NameDigest: le.Uint64(digest[:]), Hash: 99, CountersAt: 48, Counters: 2})
	return append(le.AppendUint64(le.AppendUint64(memory, 5), 0), "\x01\x00e\x07\x00f\x01a.c:g"...)
}

func TestInstancesAddUp(t *testing.T) {
	profile := Profile{}
	for range 2 {
		if err := profile.Add(sample(), Section{0, 48}, Section{64, 76}); err != nil {
			t.Fatal(err)
		}
	}
	if got := string(profile.Text()); !strings.HasSuffix(got, "\n:fe\na.c:g\n99\n2\n10\n0\n") {
		t.Errorf("got %q", got)
	}
	if profile.Add(sample(), Section{0, 48}, Section{64, 67}) == nil {
		t.Error("a record with no name passed")
	}
}

func TestEachModuleWeighsTheSame(t *testing.T) {
	shared, own := function{"shared", 1, 1}, function{"own", 1, 1}
	if got := Balanced([]Profile{{shared: {1000}}, {shared: {4}, own: {6}}, {}}); got[shared][0] != 1400 || got[own][0] != 600 {
		t.Error(got)
	}
}

func FuzzAdd(f *testing.F) {
	f.Add(sample(), uint32(48), uint32(64), uint32(76))
	f.Fuzz(func(t *testing.T, memory []byte, recordsStop, namesStart, namesStop uint32) {
		profile := Profile{}
		if profile.Add(memory, Section{0, recordsStop}, Section{namesStart, namesStop}) == nil && recordsStop > 0 && len(profile) == 0 {
			t.Error("records were lost")
		}
	})
}
