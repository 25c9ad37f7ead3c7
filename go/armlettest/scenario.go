package armlettest

import (
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"
)

// Verdict is a scenario's judgement of the run so far.
type Verdict struct {
	Scenario string
	Passed   bool
	Checks   []Check
	// Warnings decide nothing, but suggest that the scenario did not test what it meant to.
	Warnings []string
}

// Check is one expectation of a scenario.
type Check struct {
	Name   string
	Passed bool
	Detail string
}

// String gives the lines of `armlet scenario verify`.
func (v Verdict) String() string {
	var lines []string
	held, outcome := 0, "failed"
	for _, check := range v.Checks {
		mark := "FAIL"
		if check.Passed {
			mark = "ok"
			held++
		}
		lines = append(lines, fmt.Sprintf("%-4s  %s: %s", mark, check.Name, check.Detail))
	}
	for _, warning := range v.Warnings {
		lines = append(lines, "note  "+warning)
	}
	if v.Passed {
		outcome = "passed"
	}
	last := fmt.Sprintf("Scenario %s %s: %d of %d checks hold.", v.Scenario, outcome, held, len(v.Checks))
	return printable(append(lines, last))
}

// Play starts a built-in scenario, or a file. The test fails if its verdict does. A scenario that is playing is judged
// first, and the resources stay. One that needs another profile or timing can only be given to [Start].
func (c *Cloud) Play(t testing.TB, nameOrFile string) {
	t.Helper()
	trackInputs(nameOrFile)
	c.judge(t)
	_, err := c.run("scenario", "apply", "--", nameOrFile)
	check(t, err)
}

// AddEvent adds an event to the timeline, counting from now. It is written in YAML or JSON as it is in a scenario:
//
//	azure.AddEvent(t, "{ at: 30s, evict: k8s/pool1_3 }")
func (c *Cloud) AddEvent(t testing.TB, event string) {
	t.Helper()
	check(t, c.control(http.MethodPost, "events", event, nil))
}

// Verdict judges the run so far, and does not fail the test. The run is still judged when it ends.
func (c *Cloud) Verdict(t testing.TB) Verdict {
	t.Helper()
	verdict, err := c.verdict()
	check(t, err)
	return verdict
}

// WaitForPass gives a controller that is running some time to make the verdict pass, and ends the test if it does not.
func (c *Cloud) WaitForPass(t testing.TB, timeout time.Duration) {
	t.Helper()
	deadline := time.Now().Add(timeout)
	for !c.Verdict(t).Passed {
		if time.Now().After(deadline) {
			// The checks follow, when the run is judged.
			t.Fatalf("armlettest: the verdict did not pass within %v", timeout)
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// VerifyFails is for a test that shows a client's bug. It fails the test unless the verdict fails now, and the run is
// not judged again when it ends.
func (c *Cloud) VerifyFails(t testing.TB) Verdict {
	t.Helper()
	verdict := c.Verdict(t)
	if verdict.Passed {
		t.Errorf("armlettest: the verdict was meant to fail:\n%v", verdict)
	}
	c.hasFailedAsMeant.Store(!verdict.Passed)
	return verdict
}

func (c *Cloud) verdict() (verdict Verdict, err error) {
	err = c.control(http.MethodGet, "scenario/verdict", "", &verdict)
	return verdict, err
}

// judge ends the run of any scenario, and fails the test if the verdict fails when it was not meant to. It asks armlet
// whether one is playing, since a program that the test ran may have started it.
func (c *Cloud) judge(t testing.TB) (verdictFails bool) {
	t.Helper()
	isMeant := c.hasFailedAsMeant.Swap(false)
	verdict, err := c.verdict()
	var refusal *controlError
	switch {
	case errors.As(err, &refusal) && refusal.Code == "ArmletNotFound":
		return false
	case err != nil:
		t.Errorf("armlettest: cannot get the verdict: %v", err)
		return false
	case isMeant || t.Skipped():
	case !verdict.Passed:
		t.Errorf("armlettest: the verdict fails:\n%v", verdict)
	case len(verdict.Warnings) > 0:
		t.Logf("armlettest: the verdict passes, with notes:\n%v", verdict)
	}
	return !verdict.Passed
}
