package before_test

import (
	"testing"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/host/before"
	"hookbelt/internal/sys/platform"
)

func TestExplainCountsOnMaskingExceptOnWindows(t *testing.T) {
	hooktest.New(t).Enter()
	for system, want := range map[platform.System]bool{platform.MacOS: true, platform.Windows: false} {
		platform.Pretend(t, system)
		if got := before.DryMasking(""); got != want {
			t.Errorf("%s: got %t", system, got)
		}
	}
}
