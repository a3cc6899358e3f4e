package main

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/tools/port/internal/ccargs"
)

// noticeFile of the draft has the licence of a library that states it only in a comment.
const noticeFile = "LICENSE.txt"

var (
	licenceName = regexp.MustCompile(`(?i)^(([\w.]+[-_])?(un)?licen[cs]es?|copying|copyright)([-._][\w.-]+)?$|^licen[cs]es/[^/]+$`)
	notText     = regexp.MustCompile(`(?i)\.(py|sh|pl|cmake|in|m4|am|bzl|json|ya?ml)$`)
	anyComment  = regexp.MustCompile(`(?s)/\*.*?\*/|(?:[ \t]*//[^\n]*\n)+`)
	grant       = regexp.MustCompile(`(?i)permission[\s*/]+(is[\s*/]+(hereby[\s*/]+)?granted|to[\s*/]+use)|redistribution and use|public domain|licensed under|free software`)
)

// addLicences takes the licence files in and above the folders of the sources, or else a comment that grants one.
func (p *planner) addLicences(result *plan, selected []*object, public *publicHeaders) {
	sources := slices.Concat(public.files, pathsOf(selected))
	folders := []string{"."}
	for _, source := range filter(sources, p.tree.has) {
		for folder := path.Dir(source); folder != "."; folder = path.Dir(folder) {
			folders = append(folders, folder)
		}
	}
	seen := map[string]bool{"": true}
	for _, folder := range sortedSet(folders) {
		for _, file := range p.tree.files {
			isLicence := isBelow(file, folder) && licenceName.MatchString(strings.TrimPrefix(file, folder+"/"))
			if isLicence && !ccargs.IsSource(file) && !ccargs.IsHeader(file) && !notText.MatchString(file) && !seen[p.tree.read(file)] {
				result.Licences, seen[p.tree.read(file)] = append(result.Licences, file), true
			}
		}
	}
	if len(result.Licences) > 0 {
		return
	}
	for _, source := range filter(sources, p.tree.has) {
		if notices := filter(anyComment.FindAllString(p.tree.read(source), -1), grant.MatchString); len(notices) > 0 {
			result.Licences, result.Files[noticeFile] = []string{":" + noticeFile}, "From "+source+":\n\n"+strings.TrimSpace(notices[0])+"\n"
			return
		}
	}
}
