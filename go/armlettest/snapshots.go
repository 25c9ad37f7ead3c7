package armlettest

import (
	"net/http"
	"net/url"
	"testing"
)

// Snapshot remembers the cloud under a name, in place of any snapshot of that name.
func (c *Cloud) Snapshot(t testing.TB, name string) {
	t.Helper()
	check(t, c.control(http.MethodPut, "snapshots/"+url.PathEscape(name), "", nil))
}

// Restore returns to a snapshot, and begins its scenario again. A scenario that is playing is judged first.
func (c *Cloud) Restore(t testing.TB, name string) {
	t.Helper()
	c.endRun(t)
	check(t, c.control(http.MethodPost, "snapshots/"+url.PathEscape(name)+"/restore", "", nil))
}

// Reset empties the cloud, the faults and the journal, and begins again the scenario that was given to [Start]. A
// scenario that is playing is judged first.
func (c *Cloud) Reset(t testing.TB) {
	t.Helper()
	c.endRun(t)
	check(t, c.control(http.MethodPost, "reset", "", nil))
}

// endRun reports on the calls so far, before armlet forgets them.
func (c *Cloud) endRun(t testing.TB) {
	t.Helper()
	c.judge(t)
	if t.Failed() {
		t.Log(c.refusals())
	}
}
