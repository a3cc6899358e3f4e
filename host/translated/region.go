package translated

// Region holds a module's memory.
type Region interface {
	// Resize gives memory of a size that is no less than the last. It keeps the content, and may move it.
	Resize(size int) ([]byte, error)
	Free() error
}

// Checked is a Program's Allocate, for code that checks each address. The state is on Go's heap.
func Checked(state *State, maxPages int64) (*State, Region, error) {
	return state, &movingRegion{most: maxPages << 16}, nil
}

// movingRegion doubles its room as it grows, so it takes few addresses and is seldom copied.
type movingRegion struct {
	room []byte
	size int
	most int64
}

func (r *movingRegion) Resize(size int) ([]byte, error) {
	if size > len(r.room) {
		// A doubled size may overflow, or be more than the system has.
		room, err := allocate(max(size, int(min(2*int64(len(r.room)), r.most))))
		if err != nil {
			if room, err = allocate(size); err != nil {
				return nil, err
			}
		}
		copy(room, r.room[:r.size])
		r.Free()
		r.room = room
	}
	r.size = size
	return r.room[:size:size], nil
}

func (r *movingRegion) Free() error {
	room := r.room
	if r.room = nil; room == nil {
		return nil
	}
	return free(room)
}
