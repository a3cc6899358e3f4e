package docs

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rules_wasm_c/test/fixture"
)

// columns gives, for each column of a page, the cell that the row of a module must have in it.
var columns = []struct {
	page, title string
	cell        func(module string) string
}{
	{"README.md", "Size", func(m string) string { return kilobytes(sizeOf(m)) }},
	{"examples/README.md", "Bytes", func(m string) string { return withCommas(sizeOf(m)) }},
	{"docs/components.md", "Bytes", func(m string) string { return withCommas(sizeOf(m)) }},
	{"docs/components.md", "Input capacity", func(m string) string {
		return withCommas(int(fixture.Target(m).Declaration.Component.Input.Capacity))
	}},
	{"docs/components.md", "Output capacity", func(m string) string {
		return withCommas(int(fixture.Target(m).Declaration.Component.Output.Capacity))
	}},
	{"docs/components.md", "Memory, MiB", memoryOf},
	{"docs/components.md", "Memory for 1 MP, MiB", func(m string) string { return memoryOf(m + ".1mp") }},
	{"docs/components.md", "Bytes when growing", func(m string) string { return withCommas(sizeOf(m + ".growing")) }},
}

func TestTheTablesGiveTheSizesThatAreBuilt(t *testing.T) {
	for _, column := range columns {
		cells := cellsUnder(column.title, read(column.page))
		if len(cells) == 0 {
			t.Errorf("%s has no column %q. Restore it, or update `columns` in this test", column.page, column.title)
		}
		for _, cell := range cells {
			if want := column.cell(cell.module); cell.text != want {
				t.Errorf("%s:%d: for %s, write %q under %q in place of %q", column.page, cell.line, cell.module, want, column.title, cell.text)
			}
		}
	}
}

func TestTheNativePageGivesTheSizeThatIsBuilt(t *testing.T) {
	program := fixture.Must(os.ReadFile(fixture.Path("numbers_program")))
	if !bytes.Contains(program, []byte("GCC: (Debian 12.")) {
		t.Skip("the page gives the size for Debian 12's GCC")
	}
	said := regexp.MustCompile(`has about (\d+) KB`).FindStringSubmatch(read("docs/native.md"))
	// The linker is the machine's own too, so a tenth either way is allowed.
	if said == nil || 10*abs(1000*fixture.Must(strconv.Atoi(said[1]))-len(program)) > len(program) {
		t.Errorf("docs/native.md: write that a small program \"has about %s\"", kilobytes(len(program)))
	}
}

// cell belongs to the first module that its row names in backticks.
type cell struct {
	line         int
	module, text string
}

func cellsUnder(title, page string) (cells []cell) {
	column := -1
	for i, line := range prose(page) {
		row := strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, "| "), " |"), " | ")
		switch {
		case !strings.HasPrefix(line, "|"):
			column = -1
		case column < 0:
			column = slices.Index(row, title)
		case row[0] != "---":
			cells = append(cells, cell{i + 1, strings.Trim(codeSpan.FindString(line), "`"), row[column]})
		}
	}
	return cells
}

func sizeOf(module string) int {
	return int(fixture.Must(os.Stat(fixture.Must(fixture.Target(module).Wasm.Path()))).Size())
}

func memoryOf(module string) string {
	return fmt.Sprintf("%.0f", float64(fixture.Target(module).Declaration.Memory)/(1<<20))
}

func kilobytes(size int) string { return fmt.Sprintf("%d KB", (size+500)/1000) }

func withCommas(number int) string {
	if number < 1000 {
		return strconv.Itoa(number)
	}
	return fmt.Sprintf("%s,%03d", withCommas(number/1000), number%1000)
}

func abs(number int) int { return max(number, -number) }
