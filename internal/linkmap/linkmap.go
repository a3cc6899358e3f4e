// Package linkmap is the form of NAME.map.json, which the link writes and `wasmc size` reads.
package linkmap

// Map says where a module's symbols came from. The linker's own map cannot, since LTO makes one file of all.
type Map struct {
	Files []File `json:"files"` // in link order
}

// File is an object file that the link took.
type File struct {
	Library string   `json:"library"` // a label
	Name    string   `json:"name"`
	Global  []string `json:"global"` // the symbols that it defines
	Weak    []string `json:"weak"`
	Local   []string `json:"local"`
	// NeededFor is the symbol that brought it in, or "" if it is always linked.
	NeededFor string `json:"needed_for"`
	// NeededBy is the index of the file that uses that symbol, or -1 for the linker itself.
	NeededBy int `json:"needed_by"`
}
