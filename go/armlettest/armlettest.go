// Package armlettest gives a Go test an emulated Azure, by running the armlet binary.
//
//	func TestProvision(t *testing.T) {
//		t.Parallel()
//		azure := armlettest.Start(t, armlettest.Scenario("testdata/bad-day.yaml"))
//		provision(azure.Client(), azure.SubscriptionID)
//	}
//
// The test fails if the scenario's verdict does, and a test that fails logs each call that was refused, with the
// reason. [Start] gives a test an emulator of its own, and a [Server] gives each test a subscription in a shared one.
//
// A method that takes a [testing.TB] ends that test with Fatal if it cannot do its work, so call it from the test's own
// goroutine. The other methods may be called from any goroutine.
package armlettest

import (
	"net/http"
	"sync/atomic"
	"testing"
)

// Cloud is one test's Azure.
type Cloud struct {
	// The account with which a client signs in.
	TenantID, SubscriptionID, ClientID, ClientSecret string
	// Azure's own URLs in the emulated cloud, such as https://management.azure.com, with no slash at the end. They lead
	// to armlet only through [Cloud.Client] or [Cloud.Env].
	ResourceManagerURL, LoginURL string
	// URL is armlet's own HTTP address. It is the proxy, and serves the control API and the live page at /_armlet/.
	URL string
	// CAFile holds the certificate of armlet's CA, as PEM.
	CAFile string

	emulator    *emulator
	transport   *http.Transport
	authorizing *authorizing
	// isShared holds the control API and the commands to SubscriptionID.
	isShared bool
	// hasFailedAsMeant is set by VerifyFails, until the scenario's run ends.
	hasFailedAsMeant atomic.Bool
}

// Start runs an emulator on free ports until the test and its subtests end. The emulator also ends, and removes its
// files, if the test binary panics, times out or is killed.
//
// It changes nothing in this process, so parallel tests can each call it. It ignores the variables that configure
// armlet, whose names start with ARMLET_.
func Start(t testing.TB, options ...Option) *Cloud {
	t.Helper()
	emulator, err := startEmulator(settingsOf(options))
	check(t, err)
	cloud := newCloud(emulator)
	t.Cleanup(func() {
		t.Helper()
		verdictFails := cloud.judge(t)
		refusals := cloud.refusals()
		cloud.transport.CloseIdleConnections()
		// A verdict that fails is also armlet's exit code, and has been dealt with.
		if err := emulator.stop(); err != nil && !verdictFails {
			t.Errorf("armlettest: %v", err)
		}
		if t.Failed() {
			t.Log(refusals)
		}
	})
	cloud.explainTimeout(t)
	return cloud
}

func newCloud(emulator *emulator) *Cloud {
	trackInputs(emulator.settings.files...)
	cloud := &Cloud{
		TenantID:           emulator.TenantID,
		SubscriptionID:     emulator.SubscriptionID,
		ClientID:           emulator.ClientID,
		ClientSecret:       emulator.ClientSecret,
		ResourceManagerURL: "https://" + emulator.Endpoints.ResourceManager,
		LoginURL:           "https://" + emulator.Endpoints.Login,
		URL:                emulator.HTTPURL,
		CAFile:             emulator.CAFile,
		emulator:           emulator,
		transport:          newTransport(emulator),
	}
	cloud.authorizing = &authorizing{cloud: cloud}
	return cloud
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("armlettest: %v", err)
	}
}
