package fmttool

import (
	"path/filepath"
	"testing"

	"hookbelt/internal/config"
	"hookbelt/internal/dev/hooktest"
)

func TestASubfoldersSettingsStartAtThatFolder(t *testing.T) {
	s := hooktest.New(t)
	s.Enter()
	s.Git("init", "-q")
	s.Write(".claude/hookbelt.toml", `format.exclude = ["web/db/old.sql"]`)
	s.Write("web/.claude/hookbelt.toml", `format = {exclude = ["db/made.sql"], tools = [{files = ["db/*.sql"], command = "sqlfmt"}]}`)
	settings := config.Load(s.Path("web"))
	p := Open(settings.Project.Root, settings.Format)

	if c := p.Choose(filepath.Join(p.Root, "web/db/a.sql")); c == nil || !c.Custom || c.Dir != filepath.Join(p.Root, "web") {
		t.Errorf("got %+v", c)
	}
	for _, name := range []string{"web/db/old.sql", "web/db/made.sql", "db/a.sql"} {
		if c := p.Choose(filepath.Join(p.Root, name)); c != nil {
			t.Errorf("%s gets %+v", name, c)
		}
	}
}
