// Package clangjobs reads what `clang -###` prints: the commands that clang would run.
package clangjobs

import (
	"regexp"
	"slices"
	"strings"
)

// Job is a program and its arguments. The program of a front-end job is "clang".
type Job []string

const argument = ` "((?:[^"\\]|\\.)*)"`

var (
	jobLine = regexp.MustCompile(`(?ms)^(?:` + argument + `)+\n`)
	quoted  = regexp.MustCompile(`(?s)` + argument)
	banner  = regexp.MustCompile(`(?m)^(clang version |Target: |Thread model: |InstalledDir: |Build config: | \(in-process\)).*\n`)
	unquote = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\$`, `$`)
)

// Parse returns the jobs, and the warnings and errors that were printed among them.
func Parse(printed string) (jobs []Job, diagnostics string) {
	for _, line := range jobLine.FindAllString(printed, -1) {
		var job Job
		for _, match := range quoted.FindAllStringSubmatch(line, -1) {
			job = append(job, unquote.Replace(match[1]))
		}
		// Where all of LLVM is one program, clang names itself in two words.
		if start := slices.IndexFunc(job, func(word string) bool { return strings.HasPrefix(word, "-cc1") }); start == 1 || start == 2 {
			job = append(Job{"clang"}, job[start:]...)
		}
		jobs = append(jobs, job)
	}
	return jobs, banner.ReplaceAllString(jobLine.ReplaceAllString(printed, ""), "")
}

// CutOutput returns the job without its -o, and the file that this named, if any.
func (j Job) CutOutput() (rest Job, output string) {
	flag := slices.Index(j, "-o")
	if flag < 0 || flag == len(j)-1 {
		return j, ""
	}
	return slices.Concat(j[:flag], j[flag+2:]), j[flag+1]
}
