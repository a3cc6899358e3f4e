package libraries

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"testing"

	"rules_wasm_c/test/libraries/expat"
)

// startExpat gives a parser whose handlers write what they see, and stop it at <halt>.
func startExpat(t *testing.T) (*expat.Instance, *expat.XMLParser, *strings.Builder) {
	i, seen := must(expat.New(ctx)), &strings.Builder{}
	watchHeap(t, i.Raw().ArenaLiveBytes, i.Close)
	parser := must(i.XMLParserCreate(ctx, nil))
	t.Cleanup(func() { check(parser.Close()) })
	// The module has no entropy of its own.
	equal(t, must(i.XMLSetHashSalt16Bytes(ctx, parser, []byte(rand.Text()))), expat.XML_TRUE)
	check(i.XMLSetElementHandler(ctx, parser, func(ctx context.Context, name string, attributes []string) error {
		if name == "halt" {
			return failure(i.XMLStopParser(ctx, parser, expat.XML_FALSE))
		}
		return failure(fmt.Fprintf(seen, "(%s%q", name, attributes))
	}, func(_ context.Context, name string) error { return failure(seen.WriteString(name + ")")) }))
	check(i.XMLSetCharacterDataHandler(ctx, parser, func(_ context.Context, text string) error { return failure(seen.WriteString(text)) }))
	return i, parser, seen
}

func TestExpatCallsItsHandlersAcrossPieces(t *testing.T) {
	i, parser, seen := startExpat(t)
	for piece := range slices.Chunk([]byte(`<a x="1" ü="&lt;"><b/>`+long+`&amp;</a>`), 9001) {
		must(i.XMLParse(ctx, parser, piece, 0))
	}
	must(i.XMLParse(ctx, parser, nil, 1))
	equal(t, seen.String(), `(a["x" "1" "ü" "<"](b[]b)`+long+"&a)")
}

func TestExpatSaysWhatIsWrongAndWhere(t *testing.T) {
	i, parser, _ := startExpat(t)
	reports(t, failure(i.XMLParse(ctx, parser, []byte("<a>\n<b></a>"), 1)), "XML_Parse: mismatched tag")
	equal(t, []uint64{must(i.XMLGetCurrentLineNumber64(ctx, parser)), must(i.XMLGetCurrentColumnNumber64(ctx, parser))}, []uint64{2, 5})
}

func TestAHandlerCanStopExpat(t *testing.T) {
	i, parser, seen := startExpat(t)
	reports(t, failure(i.XMLParse(ctx, parser, []byte("<a>1<halt>2</halt></a>"), 1)), "parsing aborted")
	equal(t, seen.String(), "(a[]1")
}
