package compact

import "slices"

// kept is how many of each kind of thing are remembered: more than fit in a brief.
const kept = 300

// keptBytes bounds the text of the remembered requests.
const keptBytes = 256 << 10

// requests is what the user said, oldest first.
type requests struct {
	list  []request
	bytes int    // added since the last trim
	count int    // of all that were ever added
	turns []turn // where a rewind can lead
	lost  bool   // older ones have been forgotten
}

type request struct {
	text   string
	number int
	reply  bool // an answer, so it amends a request and does not replace it
	rule   bool
}

// turn is a row that a prompt followed, and the number of requests until then.
type turn struct {
	parent string
	count  int
}

func (r *requests) add(text string, reply bool) {
	if isNudge(text) {
		return
	}
	reply = reply || isChoice(text)
	r.list = append(r.list, request{text, r.count, reply, reply || soundsLikeRule(text)})
	r.count++
	r.bytes += len(text)
	if len(r.list) > 4*kept || r.bytes > 4*keptBytes {
		r.trim()
	}
}

// trim drops repeats, and the oldest of what is over the bounds. The first
// request and the latest stay, and rules are counted apart from the rest.
func (r *requests) trim() {
	if len(r.list) == 0 {
		return
	}
	var rules, others, size int
	var newest []request
	seen := map[string]bool{}
	for _, q := range slices.Backward(r.list[1:]) {
		switch {
		case seen[q.text]:
			continue
		case q.rule && rules < kept && len(q.text) < keptBytes/kept:
			rules++
		case others == 0 || others < kept && size+len(q.text) <= keptBytes:
			others++
			size += len(q.text)
		default:
			r.lost = true
			continue
		}
		seen[q.text] = true
		newest = append(newest, q)
	}
	slices.Reverse(newest)
	r.list, r.bytes = append([]request{r.list[0]}, newest...), 0
}

// mark notes the row that the next request follows.
func (r *requests) mark(parent string) {
	r.turns = append(r.turns[max(0, len(r.turns)-2*kept):], turn{parent, r.count})
}

// rewind forgets the requests after a marked row, which the user took back.
func (r *requests) rewind(parent string) {
	if i := slices.IndexFunc(r.turns, func(t turn) bool { return t.parent == parent }); i >= 0 {
		r.list = slices.DeleteFunc(r.list, func(q request) bool { return q.number >= r.turns[i].count })
		r.turns = r.turns[:i+1]
	}
}

// current is the index of the latest request, or -1.
func (r *requests) current() int {
	for i, q := range slices.Backward(r.list) {
		if !q.reply {
			return i
		}
	}
	return -1
}

// remember appends to a list that forgets its oldest entries.
func remember[T comparable](list []T, entry T) []T {
	if len(list) >= 2*kept {
		list = latest(list)
	}
	return append(list, entry)
}

// latest keeps the last use of each of the most recent entries.
func latest[T comparable](list []T) []T {
	var newest []T
	seen := make(map[T]bool, min(len(list), kept))
	for _, entry := range slices.Backward(list) {
		if !seen[entry] && len(newest) < kept {
			seen[entry] = true
			newest = append(newest, entry)
		}
	}
	slices.Reverse(newest)
	return newest
}
