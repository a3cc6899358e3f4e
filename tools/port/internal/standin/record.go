package standin

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"

	"rules_wasm_c/tools/port/internal/ccargs"
)

// Command compiles one source.
type Command struct {
	Folder, Source string
	CXX            bool
	Options        []ccargs.Option
}

// record is one ingredient of an object, a library or a program: a line within its file. One field is set.
type record struct {
	Command *Command `json:",omitempty"`
	Object  string   `json:",omitempty"`
	Library string   `json:",omitempty"`
}

const (
	recordMark       = "#wasm-record "
	archiveMagic     = "!<arch>\n"
	thinArchiveMagic = "!<thin>\n"
)

var recordLine = regexp.MustCompile(recordMark + `(\{.*\})\n`)

func encode(records ...record) []byte {
	var lines bytes.Buffer
	for _, r := range records {
		text, _ := json.Marshal(r)
		fmt.Fprintf(&lines, "%s%s\n", recordMark, text)
	}
	return lines.Bytes()
}

func (s *Standin) read(path string) (records []record, err error) {
	content, err := os.ReadFile(path)
	if bytes.HasPrefix(content, []byte(thinArchiveMagic)) {
		content, err = exec.Command(s.Toolchain.Archiver, "p", path).Output()
	}
	if err != nil {
		return nil, err
	}
	for _, match := range recordLine.FindAllSubmatch(content, -1) {
		var r record
		if err := json.Unmarshal(match[1], &r); err != nil {
			return nil, fmt.Errorf("%s is damaged: %w", path, err)
		}
		records = append(records, r)
	}
	return records, nil
}

// Commands returns those of a library's own objects.
func (s *Standin) Commands(library string) (commands []Command, err error) {
	records, err := s.read(library)
	for _, r := range records {
		if r.Command != nil {
			commands = append(commands, *r.Command)
		}
	}
	return commands, err
}
