package armlettest

import (
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strings"
	"testing"
)

const (
	oneWrite = "testdata/one-write.yaml"
	eastUS   = `{"location": "eastus"}`
	publicIP = `{"location": "eastus", "sku": {"name": "Standard"},
		"properties": {"publicIPAllocationMethod": "Static"}}`
)

func group(azure *Cloud, name string) string {
	return azure.ResourceManagerURL + "/subscriptions/" + azure.SubscriptionID + "/resourceGroups/" + name +
		"?api-version=2018-05-01"
}

func address(azure *Cloud, group, name string) string {
	return azure.ResourceManagerURL + "/subscriptions/" + azure.SubscriptionID + "/resourceGroups/" + group +
		"/providers/Microsoft.Network/publicIPAddresses/" + name + "?api-version=2024-05-01"
}

// call makes a call that must get this status, and returns the answer's body.
func call(t testing.TB, client *http.Client, method, url, body string, status int) string {
	t.Helper()
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	check(t, err)
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	check(t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	check(t, err)
	if response.StatusCode != status {
		t.Fatalf("%s %s: got %s, want %d: %s", method, url, response.Status, status, answer)
	}
	return string(answer)
}

func put(t testing.TB, azure *Cloud, url, body string, status int) string {
	t.Helper()
	return call(t, azure.AuthorizedClient(), http.MethodPut, url, body, status)
}

func get(t testing.TB, azure *Cloud, url string, status int) string {
	t.Helper()
	return call(t, azure.AuthorizedClient(), http.MethodGet, url, "", status)
}

// valueIn looks a variable up, so that a failure does not print the whole environment.
func valueIn(variables []string, name string) string {
	for _, variable := range variables {
		if value, ok := strings.CutPrefix(variable, name+"="); ok {
			return value
		}
	}
	return "unset"
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func lacks(t testing.TB, text, part string) {
	t.Helper()
	if strings.Contains(text, part) {
		t.Errorf("%q is in:\n%s", part, text)
	}
}

// recorder stands for a user's test, so that the real one can look at how it ended.
type recorder struct {
	testing.TB
	log             string
	failed, skipped bool
	cleanups        []func()
}

func record(t testing.TB, test func(t testing.TB)) *recorder {
	r := &recorder{TB: t}
	apart := func(step func()) {
		done := make(chan struct{})
		go func() {
			defer close(done)
			step()
		}()
		<-done
	}
	apart(func() { test(r) })
	for i := len(r.cleanups) - 1; i >= 0; i-- {
		apart(r.cleanups[i])
	}
	return r
}

// fails runs a test that must fail, and returns its log.
func fails(t *testing.T, test func(t testing.TB)) string {
	t.Helper()
	r := record(t, test)
	if !r.failed {
		t.Errorf("the test passed, and logged:\n%s", r.log)
	}
	return r.log
}

func (r *recorder) Cleanup(step func())               { r.cleanups = append(r.cleanups, step) }
func (r *recorder) Failed() bool                      { return r.failed }
func (r *recorder) Skipped() bool                     { return r.skipped }
func (r *recorder) Fail()                             { r.failed = true }
func (r *recorder) SkipNow()                          { r.skipped = true; runtime.Goexit() }
func (r *recorder) Log(args ...any)                   { r.log += fmt.Sprintln(args...) }
func (r *recorder) Logf(format string, args ...any)   { r.Log(fmt.Sprintf(format, args...)) }
func (r *recorder) Errorf(format string, args ...any) { r.Logf(format, args...); r.Fail() }
func (r *recorder) Fatalf(format string, args ...any) { r.Errorf(format, args...); runtime.Goexit() }
func (r *recorder) Fatal(args ...any)                 { r.Fatalf("%s", fmt.Sprint(args...)) }
