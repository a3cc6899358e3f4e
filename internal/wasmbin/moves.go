package wasmbin

import (
	"bytes"
	"slices"
	"sort"
)

// moves is what one rewrite did to the offsets in a function's Code, in rising order.
// What lies between two moves goes along with the first.
type moves []move

type move struct{ from, to int }

func (m *moves) note(from, to int) {
	var last move
	if len(*m) > 0 {
		last = (*m)[len(*m)-1]
	}
	if to-from != last.to-last.from {
		*m = append(*m, move{from, to})
	}
}

func (m moves) apply(offset int) int {
	next := sort.Search(len(m), func(i int) bool { return m[i].from > offset })
	if next > 0 {
		offset += m[next-1].to - m[next-1].from
	}
	if next < len(m) {
		offset = min(offset, m[next].to)
	}
	return offset
}

// place is where a body's locals, its code and its end lie in the code section. DWARF's addresses are such offsets.
type place struct{ start, code, end uint32 }

// history leads from a function's place in the code section to its present Code.
type history struct {
	place    // zero for a function that is not there yet
	rewrites []moves
	result   []byte // of the last rewrite
}

// placeAt starts the history again, for a body that ends at an offset in the code section.
func (f *Function) placeAt(end int) {
	code := end - len(f.Code)
	f.history = history{place: place{uint32(code - len(f.Locals)), uint32(code), uint32(end)}, result: f.Code}
}

func (f *Function) setCode(code []byte, moved moves) {
	f.noteAssignment()
	moved.note(len(f.Code), len(code))
	f.Code = code
	f.history.add(code, moved)
}

// noteAssignment accounts for code that was assigned to Code. If it wraps the old code, that keeps
// its lines. Otherwise they all go to the end, and the function has only the line that opens it.
func (f *Function) noteAssignment() {
	old := f.history.result
	if bytes.Equal(f.Code, old) {
		return
	}
	at := bytes.Index(f.Code, old)
	if at < 0 {
		at = len(f.Code)
	}
	f.history.add(f.Code, moves{{0, at}, {len(old), len(f.Code)}})
}

func (h *history) add(result []byte, moved moves) {
	h.rewrites, h.result = append(slices.Clip(h.rewrites), moved), result
}

// relocation takes each address in the old code section to the new one. It is in the old order.
type relocation []movedBody

type movedBody struct {
	history
	to place
}

// find fails for an address that is in no function, such as the mark for one that the linker left out.
func (r relocation) find(address uint32) (_ uint32, ok bool) {
	index := sort.Search(len(r), func(i int) bool { return r[i].end >= address })
	if index == len(r) || address < r[index].start {
		return 0, false
	}
	body := &r[index]
	if address < body.code {
		return body.to.start, true
	}
	offset := int(address - body.code)
	for _, moved := range body.rewrites {
		offset = moved.apply(offset)
	}
	return body.to.code + uint32(offset), true
}
