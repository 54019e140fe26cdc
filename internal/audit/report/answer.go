package report

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookbelt/internal/audit"
	"hookbelt/internal/host/transcript"
)

// The answers to an ask.
const (
	approved = "approved"
	declined = "declined"
)

// asker is an agent of a session, and ask is one of its calls.
type (
	asker struct{ session, agent string }
	ask   struct {
		asker
		call string
	}
)

func askOf(line string) ask {
	field := func(name string) string { return strings.Clone(gjson.Get(line, name).Str) }
	return ask{asker{field("session"), field("agent")}, field("call")}
}

func isAsk(line string) bool {
	return strings.Contains(line, `"ask"`) && gjson.Get(line, "outcome").Str == "ask"
}

// answers finds out what the user said to each ask. No event tells of a refusal,
// so it goes by what follows in the log, whatever the filter lets through: an ask
// is approved if its call has a record, and declined if its agent went on without one.
type answers struct {
	reader audit.Reader
	// known has "" for an ask after which its agent has done nothing.
	known map[ask]string
	// latest is each agent's last ask, until the agent has another record.
	latest map[asker]ask
}

// to is the answer to the ask on a line, or "" if there is none yet. Asks must come oldest first.
func (a *answers) to(line string, when time.Time) string {
	asked := askOf(line)
	if asked.call == "" {
		return ""
	}
	if _, seen := a.known[asked]; !seen {
		a.readFrom(when)
	}
	// Declining often ends the session's work, and then only its transcript tells.
	if a.known[asked] == "" && transcript.WasRefused(transcript.Find(asked.session), asked.call) {
		return declined
	}
	return a.known[asked]
}

// readFrom reads what it has not read yet. The list's own reader reports any fault.
func (a *answers) readFrom(since time.Time) {
	if a.known == nil {
		a.reader = audit.Reader{Raw: true, Live: true}
		a.known = map[ask]string{}
		a.latest = map[asker]ask{}
	}
	files, _ := audit.Files(since)
	for _, file := range files {
		_ = a.reader.Read(file, a.note)
	}
}

func (a *answers) note(_ *audit.Record, line string) error {
	this := askOf(line)
	if this.call == "" {
		return nil
	}
	if earlier, waits := a.latest[this.asker]; waits {
		a.known[earlier] = declined // unless its record follows, as that of a parallel call may
		delete(a.latest, this.asker)
	}
	if isAsk(line) {
		a.known[this] = ""
		a.latest[this.asker] = this
	} else if _, wasAsked := a.known[this]; wasAsked && gjson.Get(line, "kind").Str == audit.KindCall {
		a.known[this] = approved
	}
	return nil
}
