//go:build unix

package cli

import (
	"slices"
	"testing"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/host/hook"
)

func TestSlashUndoStaysInItsSession(t *testing.T) {
	d := newUndoDesk(t)
	d.sh("printf 1 >ours; printf 2 >theirs")
	d.call("rm ours")
	d.session = otherSession
	d.call("rm theirs")
	d.session = hooktest.SessionID

	out := d.slash("/hookbelt:undo")
	matches(t, out.SystemMessage, `before: rm ours\n  ours$`, `^Another session \(bbbb2222\) lost theirs at .*, by: rm theirs$`)
	matches(t, out.Specific.AdditionalContext, `read them again before you rely on them: ours$`)
	d.want("ours", "1", "theirs", "")

	out = d.slash("/hookbelt:undo")
	matches(t, out.SystemMessage, `^Nothing to undo: no call of this session`)
	matches(t, out.Specific.AdditionalContext, `It has changed no file`)
	d.slash(d.offered(out.SystemMessage, "To bring that back"))
	d.want("theirs", "2")
}

func TestSlashUndoOffersSlashCommands(t *testing.T) {
	const name = "it's mine"
	d := newUndoDesk(t)
	d.Write(name, "mine")
	d.call(`printf generated >"it's mine"`)
	d.Write(name, "edited")
	d.slash(d.offered(d.slash("/hookbelt:undo").SystemMessage, toForce))
	d.want(name, "mine")
}

func TestSlashUndoFitsAHooksAnswer(t *testing.T) {
	d := newUndoDesk(t)
	d.sh("seq 20000 >long")
	d.call("rm long")
	out := d.slash("/hookbelt:undo --diff")
	matches(t, out.SystemMessage, `\Ahookbelt undo --diff\n--- long`, `^\+\d+\nThis is cut short`)
	if size := len(out.Specific.AdditionalContext); size > hook.MaxContext {
		t.Errorf("the model gets %d bytes", size)
	}
}

func TestTypedWordsAreOnlySplit(t *testing.T) {
	got := typedWords(" id 'a b' \"it's\"\t$(x);`y` C:\\dir it's 'open é\n")
	if want := []string{"id", "a b", "it's", "$(x);`y`", `C:\dir`, "it's", "'open", "é"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
