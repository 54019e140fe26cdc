package secrets_test

import (
	"path/filepath"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/secrets"
	"hookbelt/internal/sys/platform"
)

func TestEachSystemsOwnStoresAreLearnt(t *testing.T) {
	const value = "made-up-" + "Zk83Lq0Vw2Rt"
	for system, folder := range map[platform.System]string{platform.MacOS: "Library/Application Support", platform.Windows: "AppData/Roaming"} {
		s := hooktest.New(t)
		s.Enter()
		s.Write(filepath.Join(s.Home, folder, "doctl", "config.yaml"), "access-token: "+value+"\n")
		for _, on := range []platform.System{platform.Linux, system} {
			platform.Pretend(t, on)
			shown, _ := secrets.Learn(secrets.Scope{Project: s.Project}).Mask("signing in with " + value)
			if strings.Contains(shown, value) == (on == system) {
				t.Errorf("a store of %s, on %s: got %s", system, on, shown)
			}
		}
	}
}
