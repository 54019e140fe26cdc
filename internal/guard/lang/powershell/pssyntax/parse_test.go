package pssyntax_test

import (
	"errors"
	"strings"
	"testing"

	"hookbelt/internal/guard/lang/powershell/pssyntax"
)

func TestErrorKeepsEarlierStatements(t *testing.T) {
	script, err := pssyntax.Parse("one\ntwo; if (x) {\n three ( }\nfour")
	var failure *pssyntax.Error
	if !errors.As(err, &failure) {
		t.Fatalf("error = %v", err)
	}
	if len(script.End) != 2 || failure.Rest != "; if (x) {\n three ( }\nfour" || err.Error() != "line 3: expected )" {
		t.Errorf("%d statements, rest %q, error %q", len(script.End), failure.Rest, err)
	}
}

func TestNestingIsBounded(t *testing.T) {
	for _, opening := range []string{
		"(", "{", "$(", "@(", "@{a=", `"$(`, "!", "-not ", "[int]", "$a=", "$a[", "$a.b(", "if(1){", "return ",
		"1 ? ", "a b$(", "function f{", "switch(1){1{", "class a{$b=", "[a({", "foreach($a in ", "for(", "{param($a=", "$a.(",
	} {
		if _, err := pssyntax.Parse(strings.Repeat(opening, 200_000)); !errors.Is(err, pssyntax.ErrTooDeep) {
			t.Errorf("%q repeated: error = %v", opening, err)
		}
	}
	if _, err := pssyntax.Parse(strings.Repeat("(", 100) + "1" + strings.Repeat(")", 100)); err != nil {
		t.Errorf("100 levels: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, script := range samples(f) {
		f.Add(script)
	}
	f.Fuzz(func(t *testing.T, text string) {
		script, err := pssyntax.Parse(text)
		var failure *pssyntax.Error
		if script == nil || err != nil && (!errors.As(err, &failure) || !strings.HasSuffix(text, failure.Rest)) {
			t.Errorf("script %v, error %v", script, err)
		}
	})
}
