// Package profdata turns a text profile into the indexed form that clang reads. It does for the portable toolchain,
// which has no llvm-profdata, what `llvm-profdata merge` does. The version of the form is that of its LLVM, 22.
package profdata

import (
	"crypto/md5"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"os"
	"slices"
	"strconv"
	"strings"
)

// Request names the files.
type Request struct{ Text, Output string }

// Write writes the indexed profile.
func Write(request *Request) error {
	text, err := os.ReadFile(request.Text)
	if err != nil {
		return err
	}
	functions, err := parse(string(text))
	if err != nil {
		return fmt.Errorf("%s is no profile: %w. Write it again with the .update target", request.Text, err)
	}
	return os.WriteFile(request.Output, index(functions), 0o666)
}

// record is one of the functions of a name.
type record struct {
	hash   uint64
	counts []uint64
}

func parse(text string) (map[string][]record, error) {
	lines := slices.DeleteFunc(strings.FieldsFunc(strings.TrimPrefix(text, "\ufeff"), func(r rune) bool { return r == '\n' || r == '\r' }),
		func(line string) bool { return line[0] == '#' || line == ":fe" })
	numbers := func(count uint64) (values []uint64, err error) {
		if count > uint64(len(lines)) {
			return nil, errors.New("it ends within a function")
		}
		values = make([]uint64, count)
		for i := 0; i < len(values) && err == nil; i++ {
			values[i], err = strconv.ParseUint(lines[i], 10, 64)
		}
		lines = lines[count:]
		return values, err
	}
	functions := map[string][]record{}
	for len(lines) > 0 {
		name := lines[0]
		lines = lines[1:]
		head, err := numbers(2)
		if err != nil {
			return nil, err
		}
		counts, err := numbers(head[1])
		if err != nil || len(counts) == 0 {
			return nil, errors.Join(fmt.Errorf("%s lacks its counts", name), err)
		}
		functions[name] = append(functions[name], record{head[0], counts})
	}
	return functions, nil
}

var le = binary.LittleEndian

func appendWords(data []byte, words ...uint64) []byte {
	data, _ = binary.Append(data, le, words)
	return data
}

// index writes a header, a summary, and a hash table of the functions by the MD5 of their names.
func index(functions map[string][]record) []byte {
	const magic, version, headerWords = 0x8169666f72706cff, 13, 9
	data := appendWords(make([]byte, 8*headerWords), summary(functions)...)

	buckets := make([][]string, 1<<bits.Len(uint(len(functions))))
	digest := func(name string) uint64 { sum := md5.Sum([]byte(name)); return le.Uint64(sum[:]) }
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		bucket := &buckets[digest(name)%uint64(len(buckets))]
		*bucket = append(*bucket, name)
	}
	table := []uint64{uint64(len(buckets)), uint64(len(functions))}
	for _, names := range buckets {
		if len(names) == 0 {
			table = append(table, 0)
			continue
		}
		table, data = append(table, uint64(len(data))), le.AppendUint16(data, uint16(len(names)))
		for _, name := range names {
			var records []byte
			for _, r := range functions[name] {
				// After the counts come an empty bitmap, and a profile of values that has only its own size.
				records = appendWords(records, slices.Concat([]uint64{r.hash, uint64(len(r.counts))}, r.counts, []uint64{0, 8})...)
			}
			data = append(append(appendWords(data, digest(name), uint64(len(name)), uint64(len(records))), name...), records...)
		}
	}
	data = append(data, make([]byte, -len(data)&7)...)
	tableAt := uint64(len(data))
	data = appendWords(data, table...)

	// The lists of binary IDs and of vtables are empty.
	end := uint64(len(data))
	appendWords(data[:0], magic, version, 0, 0, tableAt, 0, end, 0, end+8)
	return appendWords(data, 0, 0)
}

// For each of these millionths of all counts, the summary has the least count among the greatest that make it up. LLVM tells hot from cold by those.
var cutoffs = []uint64{10000, 100000, 200000, 300000, 400000, 500000, 600000, 700000, 800000, 900000, 950000, 990000, 999000, 999900, 999990, 999999}

func summary(functions map[string][]record) []uint64 {
	var counts []uint64
	var records, mostAtEntry, mostWithin, total uint64
	for _, sameName := range functions {
		for _, r := range sameName {
			counts, records = append(counts, r.counts...), records+1
			mostAtEntry, mostWithin = max(mostAtEntry, r.counts[0]), slices.Max(append([]uint64{mostWithin}, r.counts[1:]...))
		}
	}
	slices.Sort(counts)
	slices.Reverse(counts)
	for _, count := range counts {
		total += count
	}
	words := []uint64{6, uint64(len(cutoffs)), records, uint64(len(counts)), mostAtEntry, max(mostAtEntry, mostWithin), mostWithin, total}
	var sum, least uint64
	taken := 0
	for _, cutoff := range cutoffs {
		high, low := bits.Mul64(total, cutoff)
		wanted, _ := bits.Div64(high, low, 1000000)
		for taken < len(counts) && (sum < wanted || taken > 0 && counts[taken] == least) {
			least, sum, taken = counts[taken], sum+counts[taken], taken+1
		}
		words = append(words, cutoff, least, uint64(taken))
	}
	return words
}
