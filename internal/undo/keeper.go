package undo

import (
	"context"
	"errors"

	"hookbelt/internal/config"
	"hookbelt/internal/guard/effect"
)

// Keeper keeps a copy for the guard, of what one command puts at stake.
type Keeper struct {
	Project, Session, Command string
	Limits                    config.UndoLimits
	// DryRun only finds out whether a copy could be kept.
	DryRun bool
}

// Keep is Save.
func (k Keeper) Keep(ctx context.Context, stake effect.Stake, deletes func(path string) bool) error {
	req := Request{Project: k.Project, Session: k.Session, Command: k.Command, Stake: stake, Deletes: deletes}
	if !k.DryRun {
		_, err := Save(ctx, k.Limits, req)
		return err
	}
	s := newSaver(req, k.Limits)
	if err := s.survey(ctx, stake); err != nil {
		return clause(err)
	}
	if s.entry.Gap != "" {
		return errors.New(s.entry.Gap)
	}
	return nil
}

// Created is the package's Created, for the keeper's session.
func (k Keeper) Created() func(path string) bool { return Created(k.Session) }
