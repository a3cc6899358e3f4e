package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

type archiveRequest struct {
	Compiler []string // a command that lacks only its input and output
	Archiver string
	Sources  []string
	Output   string
}

// writeArchive compiles the sources into one archive.
func writeArchive(request *archiveRequest) error {
	scratch, err := os.MkdirTemp(filepath.Dir(request.Output), "objects")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	var commands [][]string
	archive := []string{request.Archiver, "qcsD", request.Output}
	for _, source := range request.Sources {
		// The folder tells apart files of one name.
		object := filepath.Join(scratch, filepath.Base(filepath.Dir(source))+"-"+filepath.Base(source)+".o")
		commands = append(commands, slices.Concat(request.Compiler, []string{"-c", source, "-o", object}))
		archive = append(archive, object)
	}
	for _, command := range append(commands, archive) {
		if message, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s failed (%w):\n%s", filepath.Base(command[0]), err, message)
		}
	}
	return nil
}
