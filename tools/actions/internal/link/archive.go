package link

import (
	"bytes"
	"encoding/binary"
	"strconv"
	"strings"
)

// member is a file in an archive.
type member struct {
	name    string
	offset  int
	content []byte
}

const (
	archiveMagic     = "!<arch>\n"
	memberHeaderSize = 60
)

// definers reads the index of an archive as llvm-ar writes it, and returns the first member that
// defines each symbol. It finds nothing in any other file, and leaves damage to the linker to report.
func definers(archive []byte) map[string]member {
	index, ok := memberAt(archive, len(archiveMagic))
	if !ok || !bytes.HasPrefix(archive, []byte(archiveMagic)) || index.name != "/" || len(index.content) < 4 {
		return nil
	}
	count, table := uint64(binary.BigEndian.Uint32(index.content)), index.content[4:]
	if count*4 > uint64(len(table)) {
		return nil
	}
	offsets, symbols := table[:count*4], string(table[count*4:])
	size := len(index.content)
	longNames, _ := memberAt(archive, index.offset+memberHeaderSize+size+size%2)

	found := map[string]member{}
	for ; len(offsets) > 0; offsets = offsets[4:] {
		var symbol string
		symbol, symbols, _ = strings.Cut(symbols, "\x00")
		definer, ok := memberAt(archive, int(binary.BigEndian.Uint32(offsets)))
		if _, known := found[symbol]; ok && !known {
			definer.name = fullName(definer.name, longNames.content)
			found[symbol] = definer
		}
	}
	return found
}

func memberAt(archive []byte, offset int) (member, bool) {
	if offset < 0 || offset > len(archive)-memberHeaderSize {
		return member{}, false
	}
	header, rest := archive[offset:offset+memberHeaderSize], archive[offset+memberHeaderSize:]
	size, err := strconv.Atoi(strings.TrimSpace(string(header[48:58])))
	if err != nil || size < 0 || size > len(rest) {
		return member{}, false
	}
	return member{name: strings.TrimSpace(string(header[:16])), offset: offset, content: rest[:size]}, true
}

// fullName takes "NAME/", or "/OFFSET" for a place in the table of long names.
func fullName(short string, longNames []byte) string {
	if offset, err := strconv.Atoi(strings.TrimPrefix(short, "/")); err == nil && offset >= 0 && offset < len(longNames) {
		name, _, _ := bytes.Cut(longNames[offset:], []byte("/\n"))
		return string(name)
	}
	return strings.TrimSuffix(short, "/")
}
