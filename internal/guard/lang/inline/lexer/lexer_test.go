package lexer

import (
	"strings"
	"testing"
)

// show writes code tokens bare, and every kind of quotation in marks of its own.
func show(tokens []Token) string {
	var all []string
	for _, t := range tokens {
		switch t.Kind {
		case Name, Number, Operator:
			all = append(all, t.Text)
		case Newline:
			all = append(all, "⏎"+t.Text)
		case Group, Template, Command:
			all = append(all, "⟨"+show(t.Parts)+"⟩")
		default:
			all = append(all, "«"+t.Text+"»")
		}
	}
	return strings.Join(all, " ")
}

var samples = []struct {
	language   Language
	code, want string
}{
	{Python, "f(a,\n b) # c\n\n  x += r'\\n'", `f ⟨a , b⟩ ⏎   x += «\n»`},
	{Python, `f"{{{a:#x}" '''it's'''`, "⟨«{» ⟨a :⟩ «»⟩ «it's»"},
	{JavaScript, "a / b /* c */ ; x = /[/']/\n.y", "a / b ; x = «/[/']/» . y"},
	{JavaScript, "`a${`}`}\\``", "⟨«a» ⟨«}»⟩ «`»⟩"},
	{Ruby, "f <<~A, %w[x [y]] % 2\nit's\nA\nb? c", "f «it's\n» , «x [y]» % 2 ⏎ b? c"},
	{Perl, `s{a} {'}g; $#x; "$h{k}\$"; print <*.c>`, "«s{a} {'}g» ; $#x ; ⟨«» ⟨$h ⟨k⟩⟩ «$»⟩ ; print «*.c»"},
	{PHP, "f(<<<'A'\n$x\nA, '\\n\\'');", "f ⟨«$x\n» , «\\n'»⟩ ;"},
	{Awk, `{print $1} /"/`, `⟨print $1⟩ «/"/»`},
	{Python, `) f("open`, "f ⟨«open»⟩"},
}

func TestSplit(t *testing.T) {
	for _, s := range samples {
		if tokens, past := Split(s.language, s.code); past != "" || show(tokens) != s.want {
			t.Errorf("%q\n\twant %q\n\tgot  %q", s.code, s.want, show(tokens))
		}
	}
}

func FuzzSplit(f *testing.F) {
	for _, s := range samples {
		f.Add(uint8(s.language), s.code)
	}
	f.Fuzz(func(t *testing.T, language uint8, code string) {
		if _, past := Split(Language(language)%(Awk+1), code); past != "" && len(code) < MaxDepth/3 {
			t.Fatal(past)
		}
	})
}
