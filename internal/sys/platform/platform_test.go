package platform

import (
	"runtime"
	"testing"
)

func TestPretendEndsWithTheTest(t *testing.T) {
	for _, system := range []System{Linux, MacOS, Windows} {
		t.Run(string(system), func(t *testing.T) {
			Pretend(t, system)
			if !Is(system) {
				t.Errorf("got %s", Current())
			}
		})
		if Current() != System(runtime.GOOS) {
			t.Errorf("the system is still %s", Current())
		}
	}
}

func TestPretendRefusesAParallelTest(t *testing.T) {
	t.Parallel()
	defer func() {
		if recover() == nil {
			t.Error("it changed the system under other tests")
		}
	}()
	Pretend(t, Windows)
}
