package command

import (
	"fmt"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	gnu := Flags{Valued: "-m --message", Attached: "-i", Long: "--force --force-with-lease"}
	for _, c := range []struct {
		flags      Flags
		args, want string
	}{
		{gnu, "-am hi x", "-a= -m=hi [x]"},
		{gnu, "x -mhi -i.bak -i y", "-m=hi -i=.bak -i= [x y]"},
		{gnu, "--mess hi --force --force-w=a", "--message=hi --force= --force-with-lease=a []"},
		{gnu, "- -- -m", "[- -m]"},
		{Flags{Ordered: true}, "-a x -b", "-a= [x -b]"},
		{Flags{Whole: true, Valued: "-out"}, "-out f -text", "-out=f -text= []"},
	} {
		p, got := c.flags.Parse(Lits(strings.Fields(c.args)...)), ""
		for _, o := range p.Options {
			got += o.Name + "=" + o.Value.Text + " "
		}
		if got += fmt.Sprint(Texts(p.Operands)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.args, got, c.want)
		}
	}
}
