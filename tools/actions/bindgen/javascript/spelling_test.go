package javascript

import (
	"strings"
	"testing"

	"rules_wasm_c/internal/policy"
)

func TestTextCannotLeaveACommentOrAString(t *testing.T) {
	const text = "a*/b\n\r\u2028\"</script>"
	if got, want := comment(text), `a*\/b "</script>`; got != want {
		t.Errorf("the comment is %s; want %s", got, want)
	}
	if got, want := quote(text), `"a*/b\n\r\u2028\"\u003c/script\u003e"`; got != want {
		t.Errorf("the string is %s; want %s", got, want)
	}
}

func TestNumbersKeepEveryDigit(t *testing.T) {
	for _, c := range []struct{ kind, text, want string }{
		{"i32", "4294967295", "4294967295"},
		{"i64", "-9223372036854775807", "-9223372036854775807n"},
		{"f64", "1e+300", "1e+300"},
		{"f32", "0.1", "0.1"},
	} {
		if got, err := number(policy.Uniform{Type: c.kind}, c.text); got != c.want || err != nil {
			t.Errorf("%s %s gave %s, %v; want %s", c.kind, c.text, got, err, c.want)
		}
	}
	if _, err := number(policy.Uniform{Key: "gain", Type: "f64"}, "+inf"); err == nil || !strings.Contains(err.Error(), "gain") {
		t.Errorf("an infinite limit gave %v", err)
	}
}
