package undoview

import (
	"bytes"
	"context"
	"encoding/json"
	"time"

	"hookbelt/internal/audit"
	"hookbelt/internal/undo"
	"hookbelt/internal/undo/net"
	"hookbelt/internal/undo/store"
)

// The fields of these types are described in docs/formats.md.

type jsonEntry struct {
	ID      string    `json:"id"`
	Time    time.Time `json:"time"`
	Cause   string    `json:"cause"`
	Project string    `json:"project"`
	Session string    `json:"session,omitempty"`
	Turn    string    `json:"turn,omitempty"`
	Command string    `json:"command,omitempty"`
	Gap     string    `json:"gap,omitempty"`
	Undid   []string  `json:"undid,omitempty"`
}

type jsonRow struct {
	jsonEntry
	Kind     string       `json:"kind"`
	Restored share        `json:"restored"`
	Kept     share        `json:"kept"`
	Size     int64        `json:"size"`
	Count    int          `json:"count"`
	Changes  []jsonChange `json:"changes"`
}

type jsonThing struct {
	Path string `json:"path"`
	Type string `json:"type"`
	Ref  string `json:"ref,omitempty"`
	Loss bool   `json:"loss"`
}

type jsonChange struct {
	jsonThing
	Change string `json:"change"`
	Kept   bool   `json:"kept"`
}

type jsonPlan struct {
	ID          string      `json:"id,omitempty"`
	DryRun      bool        `json:"dry_run"`
	Complete    bool        `json:"complete"`
	Interrupted bool        `json:"interrupted,omitempty"`
	Turns       int         `json:"turns,omitempty"`
	Entries     []jsonEntry `json:"entries"`
	Steps       []jsonStep  `json:"steps"`
}

type jsonStep struct {
	jsonThing
	Entry    string   `json:"entry"`
	Outcome  Outcome  `json:"outcome"`
	Reason   string   `json:"reason,omitempty"`
	Replaces bool     `json:"replaces,omitempty"`
	Shared   bool     `json:"shared,omitempty"`
	Branch   string   `json:"branch,omitempty"`
	Notes    []string `json:"notes,omitempty"`
	Diff     string   `json:"diff,omitempty"`
}

func entryOf(e *store.Entry) jsonEntry {
	return jsonEntry{
		ID: e.ID, Time: e.Time.UTC(), Cause: e.Cause.String(), Project: e.Project,
		Session: e.Session, Turn: e.Turn, Command: e.Command, Gap: e.Gap, Undid: e.Undid,
	}
}

func thingOf(c store.Change) jsonThing {
	thing := jsonThing{Path: c.Path, Type: c.Kind().String(), Loss: c.Loss != store.NoLoss}
	if c.Kind() == store.Ref {
		thing.Ref = c.Name
	}
	return thing
}

// ListJSON prints the entries as one array. Only the selection's Limit cuts it short.
func (v *View) ListJSON(sel Selection) error {
	rows := v.rows(sel)
	if sel.Limit > 0 {
		rows = rows[:min(len(rows), sel.Limit)]
	}
	marks := v.newMarker()
	list := make([]jsonRow, 0, len(rows))
	for _, r := range rows {
		changes := make([]jsonChange, 0, len(r.changes))
		for _, c := range r.changes {
			changes = append(changes, jsonChange{jsonThing: thingOf(c), Change: net.Verb(c), Kept: v.isKept(c)})
		}
		list = append(list, jsonRow{
			jsonEntry: entryOf(r.Entry), Kind: r.kind(), Restored: marks.restored(r), Kept: marks.kept(r),
			Size: r.size(), Count: r.count, Changes: changes,
		})
	}
	return v.json(list)
}

// PlanJSON prints a plan as one object, if asked with each step's difference.
func (v *View) PlanJSON(ctx context.Context, r *Result, withDiff bool) error {
	plan := jsonPlan{
		ID: r.ID, DryRun: r.DryRun, Complete: r.Complete(), Interrupted: r.Interrupted, Turns: r.Turns,
		Entries: []jsonEntry{}, Steps: []jsonStep{},
	}
	for _, e := range r.Entries {
		plan.Entries = append(plan.Entries, entryOf(e))
	}
	d := v.newDiffer()
	defer d.reader.Close()
	for _, s := range r.Steps {
		step := r.stepOf(s)
		if withDiff {
			found := d.compare(ctx, s)
			step.Notes, step.Diff = found.notes, found.hunks
		}
		plan.Steps = append(plan.Steps, step)
	}
	return v.json(plan)
}

func (r *Result) stepOf(s *undo.Step) jsonStep {
	step := jsonStep{
		jsonThing: thingOf(s.Change), Entry: s.Entry.ID, Outcome: r.outcomeOf(s), Reason: string(s.Left),
		Replaces: replaces(s), Shared: s.Shared, Branch: s.Branch,
	}
	if s.Removes() {
		step.Type = s.Now.Kind.String()
	}
	if step.Outcome == Failed {
		step.Reason = s.Err.Error()
	}
	return step
}

// json prints a value on one line.
func (v *View) json(value any) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := v.out.Write(audit.Printable(line.Bytes()))
	return err
}
