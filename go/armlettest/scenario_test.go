package armlettest

import (
	"strings"
	"testing"
	"time"
)

const noWrite = "FAIL  exactly 1 call with method PUT"

func TestAVerdictThatPassesIsQuiet(t *testing.T) {
	t.Parallel()
	user := record(t, func(t testing.TB) {
		azure := Start(t, Scenario(oneWrite))
		get(t, azure, group(azure, "given"), 200)
		put(t, azure, group(azure, "a"), `{"location": "mars"}`, 400)
	})
	equal(t, "whether it failed", user.failed, false)
	equal(t, "its log", user.log, "")
}

func TestAVerdictThatFailsIsNeverLost(t *testing.T) {
	t.Parallel()
	// After each of these, the test makes the one write that the next run needs.
	for name, endRun := range map[string]func(testing.TB, *Cloud){
		"Play":    func(t testing.TB, azure *Cloud) { azure.Play(t, oneWrite) },
		"Reset":   func(t testing.TB, azure *Cloud) { azure.Reset(t) },
		"Restore": func(t testing.TB, azure *Cloud) { azure.Snapshot(t, "a"); azure.Restore(t, "a") },
	} {
		log := fails(t, func(t testing.TB) {
			azure := Start(t, Scenario(oneWrite))
			endRun(t, azure)
			put(t, azure, group(azure, "a"), eastUS, 201)
		})
		equal(t, "the failed verdicts with "+name, strings.Count(log, noWrite), 1)
	}
	for name, test := range map[string]func(testing.TB){
		"Scenario": func(t testing.TB) { Start(t, Scenario(oneWrite)) },
		"Flags":    func(t testing.TB) { Start(t, Flags("--scenario", oneWrite)) },
		"Play":     func(t testing.TB) { Start(t).Play(t, oneWrite) },
		"Verdict":  func(t testing.TB) { Start(t, Scenario(oneWrite)).Verdict(t) },
	} {
		equal(t, "the failed verdicts with "+name, strings.Count(fails(t, test), noWrite), 1)
	}
}

func TestASkippedTestIsNotJudged(t *testing.T) {
	t.Parallel()
	user := record(t, func(t testing.TB) {
		Start(t, Scenario(oneWrite))
		t.SkipNow()
	})
	equal(t, "whether it failed", user.failed, false)
}

func TestVerifyFails(t *testing.T) {
	t.Parallel()
	azure := Start(t, Scenario(oneWrite))
	verdict := azure.VerifyFails(t)
	equal(t, "whether its check passed", verdict.Checks[0].Passed, false)

	contains(t, fails(t, func(t testing.TB) {
		azure := Start(t, Scenario(oneWrite))
		put(t, azure, group(azure, "a"), eastUS, 201)
		azure.VerifyFails(t)
	}), "was meant to fail")

	contains(t, fails(t, func(t testing.TB) {
		azure := Start(t, Scenario(oneWrite))
		azure.VerifyFails(t)
		azure.Reset(t)
	}), noWrite)
}

func TestWaitForPass(t *testing.T) {
	t.Parallel()
	azure := Start(t, Scenario(oneWrite))
	contains(t, fails(t, func(t testing.TB) { azure.WaitForPass(t, time.Millisecond) }), "did not pass within 1ms")

	written := make(chan *recorder)
	go func() {
		time.Sleep(200 * time.Millisecond)
		written <- record(t, func(t testing.TB) { put(t, azure, group(azure, "a"), eastUS, 201) })
	}()
	azure.WaitForPass(t, time.Minute)
	equal(t, "whether it passes", azure.Verdict(t).Passed, true)
	equal(t, "the writer's log", (<-written).log, "")

	printed, err := azure.run("scenario", "verify")
	check(t, err)
	equal(t, "the verdict as text", azure.Verdict(t).String()+"\n", string(printed))
}
