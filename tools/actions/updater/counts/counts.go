// Package counts reads what clang's -fprofile-instr-generate leaves in a module's memory, and writes it as an LLVM text profile.
package counts

import (
	"bytes"
	"cmp"
	"crypto/md5"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Section is a range of addresses.
type Section struct{ Start, Stop uint32 }

// Profile holds each function's counters.
type Profile map[function][]uint64

// Functions of one name are told apart by a hash of their branches.
type function struct {
	name     string
	hash     uint64
	counters uint32
}

// record is LLVM's __llvm_profile_data for wasm32.
type record struct {
	NameDigest, Hash uint64
	CountersAt       uint32 // from the record's own address
	_                [3]uint32
	Counters         uint32
	_                [3]uint32
}

var (
	le         = binary.LittleEndian
	errDamaged = errors.New("the counts in the module's memory are damaged. Either a case overwrote them, or this LLVM lays them out in a new way")
)

func within(memory []byte, start uint32, size uint64) ([]byte, bool) {
	if uint64(start)+size > uint64(len(memory)) {
		return nil, false
	}
	return memory[start:][:size], true
}

// Add adds the counts of one instance.
func (p Profile) Add(memory []byte, records, names Section) error {
	nameBytes, namesFit := within(memory, names.Start, uint64(names.Stop-names.Start))
	recordBytes, recordsFit := within(memory, records.Start, uint64(records.Stop-records.Start))
	if !namesFit || !recordsFit {
		return errDamaged
	}
	byDigest := namesOf(nameBytes)
	for at := 0; at < len(recordBytes); at += binary.Size(record{}) {
		var r record
		_, err := binary.Decode(recordBytes[at:], le, &r)
		counters, fit := within(memory, records.Start+uint32(at)+r.CountersAt, 8*uint64(r.Counters))
		name, known := byDigest[r.NameDigest]
		if err != nil || !fit || !known {
			return errDamaged
		}
		sums := p.counters(function{name, r.Hash, r.Counters})
		for i := range sums {
			sums[i] += le.Uint64(counters[8*i:])
		}
	}
	return nil
}

func (p Profile) counters(f function) []uint64 {
	if p[f] == nil {
		p[f] = make([]uint64, f.counters)
	}
	return p[f]
}

func (p Profile) total() (total uint64) {
	for _, counters := range p {
		for _, count := range counters {
			total += count
		}
	}
	return total
}

// Balanced adds profiles up so that each weighs about the same, or a quick module would seem cold beside a slow one.
// It multiplies by whole numbers, since clang takes differences of counts.
func Balanced(profiles []Profile) Profile {
	sum, most := Profile{}, uint64(0)
	for _, p := range profiles {
		most = max(most, p.total())
	}
	for _, p := range profiles {
		weight := (most + p.total()/2) / max(p.total(), 1)
		for f, counters := range p {
			sums := sum.counters(f)
			for i, count := range counters {
				sums[i] += weight * count
			}
		}
	}
	return sum
}

// namesOf reads each file's list: its length, a 0 for no compression, and names with a 1 between them.
func namesOf(lists []byte) map[uint64]string {
	names := map[uint64]string{}
	for {
		size, n := binary.Uvarint(lists)
		if n <= 0 || size >= uint64(len(lists)-n) {
			return names
		}
		for name := range bytes.SplitSeq(lists[n+1:][:size], []byte{1}) {
			digest := md5.Sum(name)
			names[le.Uint64(digest[:])] = string(name)
		}
		lists = lists[n+1:][size:]
	}
}

// Text lists functions that never ran too, since those are the ones to make small.
func (p Profile) Text() []byte {
	text := []byte("# Written by the .update target of a wasm_profile.\n:fe\n")
	for _, f := range slices.SortedFunc(maps.Keys(p), func(a, b function) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.hash, b.hash), cmp.Compare(a.counters, b.counters))
	}) {
		text = fmt.Appendf(text, "%s\n%d\n%d\n", f.name, f.hash, f.counters)
		for _, count := range p[f] {
			text = fmt.Appendln(text, count)
		}
	}
	return text
}
