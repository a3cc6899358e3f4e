package workspace

import (
	"regexp"
	"strconv"
	"strings"
)

// CacheHit is the runner of an action whose result came from the remote cache.
const CacheHit = "remote cache hit"

var summary = regexp.MustCompile(`(?m)^INFO: \d+ process(?:es)?: (.*)\.$`)

// Runners counts a build's commands by what ran them, such as "remote" or "linux-sandbox", from what Bazel printed.
func Runners(output string) map[string]int {
	counts := map[string]int{}
	for _, line := range summary.FindAllStringSubmatch(output, -1) {
		for part := range strings.SplitSeq(line[1], ", ") {
			count, runner, _ := strings.Cut(part, " ")
			// Those are links and files that Bazel writes itself, and outputs that were up to date.
			if n, err := strconv.Atoi(count); err == nil && runner != "internal" && runner != "action cache hit" {
				counts[runner] += n
			}
		}
	}
	return counts
}
