package effect

// Certainty is whether commands met earlier have run by the time of the
// command being judged.
type Certainty uint8

// The certainties, from most to least.
const (
	Ran Certainty = iota
	MayHaveRun
	DidNotRun
)

// Branch is a stretch of a command line that runs only under some condition.
// An interpreter keeps State at Ran while it is inside, and lowers it when it
// leaves. So "test && git stash && git reset" credits the stash to the reset,
// and "test && git stash; git reset" does not.
type Branch struct {
	Parent *Branch
	State  Certainty
}

// Certainty is the least certainty of b and the branches around it.
func (b *Branch) Certainty() Certainty {
	least := Ran
	for ; b != nil; b = b.Parent {
		least = max(least, b.State)
	}
	return least
}
