// Command context-injector gives the model back what a compaction dropped.
package main

import (
	"hookbelt/internal/compact"
	"hookbelt/internal/config"
	"hookbelt/internal/host/hook"
)

func main() {
	hook.Run("context-injector", config.CompactContext.On(), compact.Restore)
}
