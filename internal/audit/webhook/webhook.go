// Package webhook delivers one audit record to the user's collector. It runs
// in a detached process, so nothing waits for it and nobody reads its output:
// the result goes to an audit.Status.
package webhook

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"hookbelt/internal/audit"
	"hookbelt/internal/audit/webhook/endpoint"
	"hookbelt/internal/config"
)

const maxRecord = 1 << 20

// Run sends the record on stdin to webhook_url, if that is set.
func Run(stdin io.Reader) error {
	if config.WebhookURL.Value() == "" {
		return nil
	}
	host, err := forward(stdin)
	if err != nil {
		audit.WebhookFailure.Set(err.Error())
		return err
	}
	audit.WebhookSuccess.Set("delivered to " + host)
	return nil
}

func forward(stdin io.Reader) (host string, err error) {
	body, err := io.ReadAll(io.LimitReader(stdin, maxRecord))
	if err != nil {
		return "", fmt.Errorf("read the record: %w", err)
	}
	var record audit.Record
	if !audit.Decode(strings.TrimSpace(string(body)), &record) {
		return "", errors.New("the input is not an audit record")
	}
	to, err := endpoint.Parse(config.WebhookURL.Value())
	if err != nil {
		return "", err
	}
	s := sender{
		url: to, token: config.WebhookToken.Value(), client: newClient(to),
		attempts: 4, backoff: 500 * time.Millisecond, perAttempt: 10 * time.Second,
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	return to.Host, s.deliver(ctx, record.ID, body)
}
