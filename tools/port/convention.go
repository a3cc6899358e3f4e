package main

import (
	"regexp"
	"strconv"
	"strings"

	"rules_wasm_c/internal/configheader"
)

// What a template's names say by convention.
var (
	haveHeader    = regexp.MustCompile(`(?:^|_)(?:HAVE|HAS)_(\w+)_H$`)
	haveSymbol    = regexp.MustCompile(`(?:^|_)(?:HAVE|HAS)_(?:DECL_)?(\w+)$`)
	sizeOf        = regexp.MustCompile(`(?:^|_)SIZEOF_(\w+)$`)
	headerInText  = regexp.MustCompile(`<([\w/.-]+)\.h>`)
	systemFolder  = regexp.MustCompile(`^(sys|arpa|net|netinet|linux|mach|machine)_`)
	notInName     = regexp.MustCompile(`\W`)
	pointer       = regexp.MustCompile(`^(void|char|int|long)_?p$`)
	defineLine    = regexp.MustCompile(`^\s*#\s*(?:cmake)?define\s+(\w+)\s`)
	versionPart   = regexp.MustCompile(`(?:^|_)(?:VERSION_)?(?:(MAJOR)|(MINOR)|(MICRO|PATCH|PATCHLEVEL|VERSION_BUILD|VERSION_RELEASE))(?:_VERSION)?$`)
	versionText   = regexp.MustCompile(`(?:^|_)VERSION(?:_STR|_STRING)?$`)
	attributeName = regexp.MustCompile(`HIDDEN|EXPORT|EXTERN|VISIBILITY|ATTRIBUTE|THREAD_LOCAL|RESTRICT|(^|_)API$`)
)

// headerFor returns the header that a variable such as HAVE_SYS_TYPES_H asks about. Autoconf's comments spell it out.
func headerFor(variable, template string) (string, bool) {
	match := haveHeader.FindStringSubmatch(variable)
	if match == nil {
		return "", false
	}
	for _, named := range headerInText.FindAllStringSubmatch(template, -1) {
		if strings.EqualFold(notInName.ReplaceAllString(named[1], "_"), match[1]) {
			return named[1] + ".h", true
		}
	}
	return systemFolder.ReplaceAllString(strings.ToLower(match[1]), "$1/") + ".h", true
}

// typeFor returns the type whose size a variable stands for, as in `#define SIZEOF_LONG @LONG@`.
func typeFor(v *configheader.Variable) (configheader.Probe, bool) {
	match := sizeOf.FindStringSubmatch(v.Name)
	if line := defineLine.FindStringSubmatch(v.Text); match == nil && line != nil {
		match = sizeOf.FindStringSubmatch(line[1])
	}
	if match == nil {
		return configheader.Probe{}, false
	}
	switch name := strings.ToLower(match[1]); {
	case pointer.MatchString(name):
		return configheader.Probe{Name: pointer.ReplaceAllString(name, "$1 *")}, true
	case strings.HasSuffix(name, "_t"):
		return configheader.Probe{Name: name, Headers: []string{"sys/types.h"}}, true
	case strings.HasPrefix(name, "__"):
		return configheader.Probe{Name: name}, true
	default:
		return configheader.Probe{Name: strings.ReplaceAll(name, "_", " ")}, true
	}
}

// symbolFor returns the function that a variable such as HAVE_STRLCPY may ask about.
func symbolFor(variable string) (string, bool) {
	match := haveSymbol.FindStringSubmatch(variable)
	if match == nil {
		return "", false
	}
	name := strings.ToLower(match[1])
	if strings.HasPrefix(name, "builtin_") {
		name = "__" + name
	}
	return name, identifier.MatchString(name)
}

// placeholder is a value with which the library is likely to compile, until someone decides.
func placeholder(v *configheader.Variable, format, version string) configheader.Value {
	text := func(value string) configheader.Value { return configheader.Value{Text: value, On: true} }
	before, _, _ := strings.Cut(v.Text, "@"+v.Name+"@")
	before, _, _ = strings.Cut(before, "${"+v.Name+"}")
	quoted := strings.Count(before, `"`)%2 == 1 || strings.Contains(v.Text, `"@`+v.Name+`@"`)

	if part := versionPart.FindStringSubmatch(v.Name); part != nil {
		for i, number := range strings.SplitN(version, ".", 3) {
			if _, err := strconv.Atoi(number); part[i+1] != "" && err == nil {
				return text(number)
			}
		}
	}
	switch isVersion := versionText.MatchString(v.Name); {
	case isVersion && quoted:
		return text(version)
	case isVersion && v.Switch && format == "autoconf":
		return text(strconv.Quote(version))
	case v.Switch:
		return configheader.Value{}
	case quoted || !defineLine.MatchString(v.Text) || attributeName.MatchString(v.Name):
		return text("")
	case strings.HasSuffix(v.Name, "INLINE"):
		return text("inline")
	}
	return text("0")
}
