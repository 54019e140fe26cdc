// Package layout holds the tests that keep the source tree as
// docs/architecture.md describes it.
package layout
