package armlettest

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode"
)

// refusals is what a failed test logs. It chooses and groups the calls as the summary of `armlet exec` does, which
// cannot be held to one subscription.
func (c *Cloud) refusals() string {
	found, err := c.journal(Selector{"failed": "true", "brief": "true"})
	if err != nil {
		return fmt.Sprintf("armlettest: cannot read the journal: %v", err)
	}
	refused := slices.DeleteFunc(found.Entries, func(e Entry) bool { return e.Service == "timeline" || e.isRoutine() })

	type kind struct {
		status                                  int
		code, service, method, of, action, host string
	}
	var kinds []kind
	alike := map[kind][]Entry{}
	for _, e := range refused {
		own := kind{e.Status, e.Code, e.Service, e.Method, e.Type, e.Action, e.Host}
		if alike[own] == nil {
			kinds = append(kinds, own)
		}
		alike[own] = append(alike[own], e)
	}

	heading := fmt.Sprintf("armlet refused %d of the calls", len(refused))
	if len(refused) == 0 {
		heading = "armlet refused none of the calls"
	}
	if found.Forgotten > 0 {
		heading += " that its journal still holds"
	}
	lines := []string{heading}
	for _, own := range kinds {
		lines = append(lines, describeRefusal(alike[own][0], len(alike[own]))...)
	}
	return printable(lines)
}

// explainTimeout prints the refusals a second before `go test` times out, as it does when a client retries for ever.
// They go to standard error, since a test that times out runs no cleanup and shows no log.
func (c *Cloud) explainTimeout(t testing.TB) {
	limited, ok := t.(interface{ Deadline() (time.Time, bool) })
	if !ok {
		return
	}
	if deadline, ok := limited.Deadline(); ok {
		timer := time.AfterFunc(time.Until(deadline)-time.Second, func() {
			fmt.Fprintf(os.Stderr, "armlettest: %s is about to time out; %s\n", t.Name(), c.refusals())
		})
		t.Cleanup(func() { timer.Stop() })
	}
}

// isRoutine tells a look at what is not there yet, as clients take before they create it.
func (e Entry) isRoutine() bool {
	isRead := e.Method == http.MethodGet || e.Method == http.MethodHead || e.Type == "Microsoft.ResourceGraph/resources"
	isAboutAbsence := e.Status == http.StatusNotFound && !strings.HasPrefix(e.Code, "Invalid")
	hasNearMiss := strings.Contains(e.Why, "exists, but in")
	return isRead && isAboutAbsence && len(e.Faults) == 0 && !hasNearMiss
}

// describeRefusal gives a line for the call, and one for the reason.
func describeRefusal(e Entry, count int) []string {
	status, code, subject := strconv.Itoa(e.Status), e.Code, strings.TrimSpace(e.Type+" "+e.Name)
	if e.Status == 0 {
		status = "reset"
	}
	if code == "" {
		code = "-"
	}
	if e.Type == "" {
		subject = e.Host + e.Path
	}
	call := fmt.Sprintf("  %s %s for %s %s", status, code, e.Method, subject)
	if count > 1 {
		call += fmt.Sprintf(" (%d like it)", count)
	}
	if e.Why == "" {
		return []string{call}
	}
	return []string{call, "    " + e.Why}
}

// printable joins lines, and escapes the control characters that a client may have put in them.
func printable(lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		for _, character := range line {
			if unicode.IsControl(character) {
				text.WriteString(strings.Trim(strconv.QuoteRune(character), "'"))
			} else {
				text.WriteRune(character)
			}
		}
		text.WriteByte('\n')
	}
	return strings.TrimSuffix(text.String(), "\n")
}
