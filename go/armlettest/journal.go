package armlettest

import (
	"encoding/json"
	"net/http"
	"testing"
	"time"
)

// Selector chooses calls by the keys of a scenario's selector, such as "method", "type", "group" and "status", and by
// "failed", "after" and "last". Every key must match. A value is a glob that ignores case.
type Selector map[string]string

// Entry is one call to one of Azure's services. A field that does not apply is empty.
type Entry struct {
	Number int
	// When the call arrived, by the wall and by the emulator's clock.
	Time, Clock time.Time

	// What a [Selector] sees.
	Service, Method, Type, Action       string
	Subscription, Group, Name, Location string
	Principal, Deployment               string
	APIVersion                          string `json:"api_version"`
	// Status is 0 if the connection was reset.
	Status int
	// Code is the error code of the answer, or of the operation that it reports.
	Code string

	Host, Path, Query string
	UserAgent         string `json:"user_agent"`
	// Why names the rule, budget or fault behind the answer, and any near miss.
	Why string
	// Rule is the id of the rule that refused the call, for `armlet explain`.
	Rule string
	// Warnings say what looks wrong in a write, although Azure is not known to refuse it.
	Warnings []string
	// The faults that struck the call, and the budgets that it found empty.
	Faults, Budgets []string
	// RetryAfter is in seconds.
	RetryAfter int `json:"retry_after"`
	// The bodies, without their secrets.
	Request, Response json.RawMessage
}

// Journal returns the calls that match, oldest first. A nil Selector matches all, sign-ins included.
func (c *Cloud) Journal(t testing.TB, selector Selector) []Entry {
	t.Helper()
	found, err := c.journal(selector)
	check(t, err)
	if found.Forgotten > 0 {
		t.Logf("armlettest: the journal no longer holds the emulator's first %d calls", found.Forgotten)
	}
	return found.Entries
}

type foundEntries struct {
	Entries   []Entry
	Forgotten int
}

func (c *Cloud) journal(selector Selector) (found foundEntries, err error) {
	query := c.query()
	for key, value := range selector {
		query.Add(key, value)
	}
	err = c.emulator.control(http.MethodGet, "journal", query, "", &found)
	return found, err
}
