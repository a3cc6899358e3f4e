package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"rules_wasm_c/internal/clangjobs"
)

type archiveRequest struct {
	Compiler []string // a command that lacks only its input and output, and writes bitcode
	Archiver string
	Sources  []string
	Output   string
}

// writeArchive compiles the sources into one archive. To start clang takes longer than to
// compile one of these files, so its front end gets them all at once. That writes each
// result beside its input, so each input is a new file that includes the real one.
func writeArchive(request *archiveRequest) error {
	scratch := request.Output + ".objects"
	if err := os.MkdirAll(scratch, 0o777); err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	var inputs, objects []string
	for _, source := range request.Sources {
		// The folder tells apart files of one name.
		input := filepath.Join(scratch, filepath.Base(filepath.Dir(source))+"-"+filepath.Base(source))
		if err := os.WriteFile(input, []byte("#include \""+source+"\"\n"), 0o666); err != nil {
			return err
		}
		inputs, objects = append(inputs, input), append(objects, strings.TrimSuffix(input, filepath.Ext(input))+".bc")
	}
	frontEnd, err := frontEndCommand(slices.Concat(request.Compiler, []string{"-iquote.", "-c", inputs[0]}))
	if err != nil {
		return err
	}
	if _, err := run(append(frontEnd, inputs[1:]...)); err != nil {
		return err
	}
	_, err = run(append([]string{request.Archiver, "qcsD", request.Output}, objects...))
	return err
}

// frontEndCommand asks clang what it would run, and leaves out the output.
func frontEndCommand(driver []string) ([]string, error) {
	printed, err := run(append(driver, "-###"))
	if err != nil {
		return nil, err
	}
	jobs, _ := clangjobs.Parse(printed)
	if len(jobs) != 1 {
		return nil, fmt.Errorf("clang -### did not print one command:\n%s", printed)
	}
	job, _ := jobs[0].CutOutput()
	return append([]string{driver[0]}, job[1:]...), nil
}

func run(command []string) (string, error) {
	printed, err := exec.Command(command[0], command[1:]...).CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s failed (%w):\n%s", filepath.Base(command[0]), err, printed)
	}
	return string(printed), err
}
