package effect

// Verdict is a guard's answer. A greater one is stricter.
type Verdict uint8

// The verdicts.
const (
	Pass Verdict = iota
	Ask
	Deny
)

func (v Verdict) String() string { return [...]string{"pass", "ask", "deny"}[v] }

// ParseVerdict is the inverse of String. Any other text is Ask.
func ParseVerdict(text string) Verdict {
	switch text {
	case "pass":
		return Pass
	case "deny":
		return Deny
	}
	return Ask
}

// Rule is a reason to stop a call. The rule reference is made from these.
type Rule struct {
	// Name is what a stop shows and [guard.rules] takes. It never changes.
	Name    string
	Verdict Verdict
	// Summary completes "The call would …".
	Summary string
	// Advice is a sentence with the safe way forward.
	Advice string
	// Example is a command that can break the rule.
	Example string
	// Protects marks the rules of the file_guard option. The rest belong to
	// bash_guard.
	Protects bool
	// Follows is a wider rule, whose setting holds for this one unless it has its own.
	Follows *Rule
}
