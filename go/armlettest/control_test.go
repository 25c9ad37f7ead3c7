package armlettest

import (
	"testing"
	"time"
)

func TestFaultsAndTheJournal(t *testing.T) {
	t.Parallel()
	azure := Start(t)
	fault := azure.AddFault(t, "{ name: busy, when: { method: PUT }, then: { throttle: { retry_after: 7s } } }")
	put(t, azure, group(azure, "a"), eastUS, 429)
	equal(t, "how often it fired", fault.Fired(t), 1)
	fault.Remove(t)
	put(t, azure, group(azure, "a"), eastUS, 201)

	calls := azure.Journal(t, Selector{"method": "PUT", "group": "a"})
	if len(calls) != 2 {
		t.Fatalf("the calls: %+v", calls)
	}
	equal(t, "the fault", calls[0].Faults[0], "busy")
	equal(t, "the wait", calls[0].RetryAfter, 7)
	equal(t, "the api-version", calls[1].APIVersion, "2018-05-01")
	contains(t, string(calls[1].Request), "eastus")
	contains(t, calls[1].UserAgent, "Go-http-client")
	equal(t, "all calls, with the one sign-in", len(azure.Journal(t, nil)), 3)
	equal(t, "those of a group with an odd name", len(azure.Journal(t, Selector{"group": "a&method=PUT"})), 0)
}

func TestAMistakeFailsTheTestWithItsCause(t *testing.T) {
	t.Parallel()
	azure := Start(t)
	for cause, mistake := range map[string]func(testing.TB){
		"throtle":            func(t testing.TB) { azure.AddFault(t, "{ name: a, then: throtle }") },
		"no fault `a?b`":     func(t testing.TB) { azure.Fault("a?b").Remove(t) },
		"methd":              func(t testing.TB) { azure.Journal(t, Selector{"methd": "PUT"}) },
		"no snapshot `none`": func(t testing.TB) { azure.Restore(t, "none") },
		"no scenario":        func(t testing.TB) { azure.Verdict(t) },
		"expects":            func(t testing.TB) { azure.Play(t, "testdata/misspelt.yaml") },
		"-1000ms":            func(t testing.TB) { azure.Advance(t, -time.Second) },
		"k8s":                func(t testing.TB) { azure.AddEvent(t, "{ at: 0s, deallocate: k8s/pool1_0 }") },
	} {
		contains(t, fails(t, mistake), cause)
	}
}

func TestTheClockEndsOperationsAndBringsEvents(t *testing.T) {
	t.Parallel()
	azure := Start(t, RealisticTiming(), ManualClock())
	put(t, azure, group(azure, "a"), eastUS, 201)
	put(t, azure, address(azure, "a", "ip"), publicIP, 201)
	azure.AddEvent(t, "{ at: 1h, delete: a/Microsoft.Network/publicIPAddresses/ip }")
	contains(t, get(t, azure, address(azure, "a", "ip"), 200), "Updating")

	before := azure.Now(t)
	azure.Advance(t, 10*time.Minute+500*time.Millisecond)
	equal(t, "the time that passed", azure.Now(t).Sub(before), 10*time.Minute+500*time.Millisecond)
	contains(t, get(t, azure, address(azure, "a", "ip"), 200), "Succeeded")
	azure.Advance(t, time.Hour)
	get(t, azure, address(azure, "a", "ip"), 404)
}

func TestAHeldOperationEndsWhenItIsReleased(t *testing.T) {
	t.Parallel()
	azure := Start(t)
	put(t, azure, group(azure, "a"), eastUS, 201)
	fault := azure.AddFault(t, `{"name": "stuck", "then": "hold"}`)
	put(t, azure, address(azure, "a", "ip"), publicIP, 201)
	contains(t, get(t, azure, address(azure, "a", "ip"), 200), "Updating")
	equal(t, "the operations", fault.Release(t), 1)
	contains(t, get(t, azure, address(azure, "a", "ip"), 200), "Succeeded")
}

func TestSnapshotsAndReset(t *testing.T) {
	t.Parallel()
	azure := Start(t)
	put(t, azure, group(azure, "a"), eastUS, 201)
	azure.Snapshot(t, "one")
	put(t, azure, group(azure, "b"), eastUS, 201)
	azure.Restore(t, "one")
	get(t, azure, group(azure, "a"), 200)
	get(t, azure, group(azure, "b"), 404)
	azure.Reset(t)
	get(t, azure, group(azure, "a"), 404)
}
