package armlettest

import (
	"fmt"
	"net/http"
	"testing"
	"time"
)

// Now reads the emulator's clock.
func (c *Cloud) Now(t testing.TB) time.Time {
	t.Helper()
	var clock struct{ Now time.Time }
	check(t, c.emulator.control(http.MethodGet, "clock", nil, "", &clock))
	return clock.Now
}

// Advance moves the emulator's clock forward by whole milliseconds. Operations end and events happen as they fall
// due. A [Server] has one clock, so there it moves for every test.
func (c *Cloud) Advance(t testing.TB, by time.Duration) {
	t.Helper()
	body := fmt.Sprintf(`{"by": "%dms"}`, by.Milliseconds())
	check(t, c.emulator.control(http.MethodPost, "clock/advance", nil, body, nil))
}
