package native

import (
	"slices"
	"testing"
)

func TestIdentifiersKeepTheirNamesAndTheRestGiveWay(t *testing.T) {
	names := []string{"a-b", "a.b", "a_b", "class", "class_", "9", "é"}
	if got, want := suffixes(names), []string{"a_b_", "a_b__", "a_b", "class", "class_", "9", "_"}; !slices.Equal(got, want) {
		t.Errorf("suffixes: got %q; want %q", got, want)
	}
	if got, want := fields(names), []string{"a_b_", "a_b__", "a_b", "class__", "class_", "_9", "_"}; !slices.Equal(got, want) {
		t.Errorf("fields: got %q; want %q", got, want)
	}
}

func TestQuoteLeavesNothingForCToInterpret(t *testing.T) {
	if got, want := quote("\"a\\\n??/é1"), `"\"a\\\012\?\?/\303\2511"`; got != want {
		t.Errorf("got %s; want %s", got, want)
	}
}
