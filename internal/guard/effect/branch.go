package effect

// Truth is what is known of a condition without running anything. The zero value
// knows nothing. The order makes min "and", and max "or".
type Truth int8

// The three truths.
const (
	No Truth = iota - 1
	Maybe
	Yes
)

// TruthOf is the truth of a condition that could be decided.
func TruthOf(holds bool) Truth {
	if holds {
		return Yes
	}
	return No
}

// Not swaps Yes and No.
func (t Truth) Not() Truth { return -t }

// Branch is a stretch of code that runs only under some condition. The nil
// Branch is the code that always runs.
type Branch struct {
	Parent *Branch
	// Taken is whether the stretch has run, as seen from the command being
	// judged: Yes from inside it, and usually Maybe after it. So the stash counts
	// in "test && git stash && git reset", and not in "test && git stash; git reset".
	Taken Truth
}

// Ran is whether b and all the branches around it were taken.
func (b *Branch) Ran() Truth {
	ran := Yes
	for ; b != nil; b = b.Parent {
		ran = min(ran, b.Taken)
	}
	return ran
}
