// Package endpoint checks the webhook's URL. It is apart from package webhook
// so that a program can check one without linking net/http.
package endpoint

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
)

// Parse accepts an https URL, or an http URL on loopback. Its errors never
// repeat the URL, whose path or query is often a credential.
func Parse(text string) (*url.URL, error) {
	u, err := url.Parse(text)
	switch {
	case err != nil || u.Hostname() == "" || u.Scheme != "https" && u.Scheme != "http":
		return nil, errors.New("webhook_url is not a URL of the form https://host/path")
	case u.Scheme == "http" && !IsLoopback(u):
		return nil, fmt.Errorf("webhook_url must use https, since %s is not a loopback address", u.Hostname())
	}
	return u, nil
}

// IsLoopback reports whether the URL names this machine, without a look-up.
func IsLoopback(u *url.URL) bool {
	ip, err := netip.ParseAddr(u.Hostname())
	return err == nil && ip.IsLoopback() || strings.EqualFold(u.Hostname(), "localhost")
}
