package size

import (
	"fmt"
	"io"
	"strings"
)

// explain shows the calls that reach a symbol, and the references that made the linker take its file.
func (b *build) explain(out io.Writer, symbol string) error {
	callers, err := b.Callers()
	if err != nil {
		return err
	}
	isFunction := false
	for index := range b.Functions {
		if b.FunctionName(uint32(index)) == symbol {
			isFunction = true
			fmt.Fprintf(out, "%s is reached by\n  %s\n", symbol, strings.Join(b.Chain(callers, uint32(index)), " -> "))
		}
	}
	origins := b.originsOf(symbol)
	if !isFunction && len(origins) == 0 {
		return fmt.Errorf("%s has no symbol %s. %s", b.paths[0], symbol, strings.Join(append([]string{"--top 0 lists its functions."}, b.notes...), " "))
	}
	if !isFunction {
		fmt.Fprintf(out, "%s is no function of the module: it is data, or was inlined or dropped.\n", symbol)
	}
	for _, index := range origins {
		fmt.Fprint(out, "\nIt is defined in")
		b.explainFile(out, index)
	}
	printNotes(out, b.notes)
	return nil
}

func (b *build) explainFile(out io.Writer, index int) {
	// No chain is longer than the list, unless the map is damaged.
	for range b.files {
		file := b.files[index]
		fmt.Fprintf(out, "\n  %s of %s, ", file.Name, libraryName(file))
		switch index = file.NeededBy; {
		case file.NeededFor == "":
			fmt.Fprintln(out, "which is always linked")
			return
		case index < 0 || index >= len(b.files):
			fmt.Fprintf(out, "linked for %s, an export or a function that the compiler may call\n", file.NeededFor)
			return
		}
		fmt.Fprintf(out, "linked for %s, which is used by", file.NeededFor)
	}
}
