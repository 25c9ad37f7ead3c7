package armlettest

import (
	"net/http"
	"net/url"
	"testing"
)

// Fault is a fault that has been added.
type Fault struct {
	cloud *Cloud
	path  string
}

// AddFault adds a fault, which is written in YAML or JSON as it is in a scenario:
//
//	azure.AddFault(t, "{ name: flaky, when: { method: PUT, count: 2 }, then: { error: InternalServerError } }")
func (c *Cloud) AddFault(t testing.TB, fault string) Fault {
	t.Helper()
	var added struct{ Name string }
	check(t, c.control(http.MethodPost, "faults", fault, &added))
	return c.Fault(added.Name)
}

// Fault refers to a fault by its name, such as one of the scenario's.
func (c *Cloud) Fault(name string) Fault {
	return Fault{c, "faults/" + url.PathEscape(name)}
}

// Fired returns how many calls the fault has struck.
func (f Fault) Fired(t testing.TB) int {
	t.Helper()
	var report struct{ Fired int }
	check(t, f.cloud.control(http.MethodGet, f.path, "", &report))
	return report.Fired
}

// Release lets the operations that the fault holds end, and returns how many they were.
func (f Fault) Release(t testing.TB) int {
	t.Helper()
	var released struct{ Operations int }
	check(t, f.cloud.control(http.MethodPost, f.path+"/release", "", &released))
	return released.Operations
}

// Remove ends the fault, and releases what it holds.
func (f Fault) Remove(t testing.TB) {
	t.Helper()
	check(t, f.cloud.control(http.MethodDelete, f.path, "", nil))
}
