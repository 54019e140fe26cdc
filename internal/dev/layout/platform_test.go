package layout

import (
	"go/ast"
	"testing"
)

func TestOnlyTestsChooseTheSystem(t *testing.T) {
	for path, file := range sources(t) {
		for node := range ast.Preorder(file) {
			selector, ok := node.(*ast.SelectorExpr)
			switch {
			case !ok || within(path, "sys/platform"):
			case selector.Sel.Name == "GOOS":
				t.Errorf("%s reads runtime.GOOS; ask package platform, so that a test can take each branch", path)
			case selector.Sel.Name == "Pretend":
				t.Errorf("%s calls platform.Pretend, which is for tests", path)
			}
		}
	}
}
