// The formatter hook runs the project's own formatter on what Claude wrote.
package main

import (
	"hookbelt/internal/config"
	"hookbelt/internal/format"
	"hookbelt/internal/host/hook"
)

func main() {
	hook.Run("formatter", config.Formatter.On(), format.Handle)
}
