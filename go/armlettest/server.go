package armlettest

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"testing"
)

// Server is one emulator for all the tests of a package, in which each test has a subscription to itself.
//
//	var server = armlettest.NewServer()
//
//	func TestMain(m *testing.M) { os.Exit(server.Run(m)) }
//
// The clock, the profile, the directory, IMDS and globally unique names, such as those of storage accounts, are common
// to all. A test that advances the clock does better with [Start].
type Server struct {
	options  []Option
	emulator *emulator
}

// NewServer describes an emulator, which [Server.Run] starts. It takes no [Scenario]: each test can [Cloud.Play] one.
func NewServer(options ...Option) *Server {
	return &Server{options: options}
}

// Run starts the emulator, runs the tests of a [testing.M], stops the emulator and returns the exit code.
func (s *Server) Run(m interface{ Run() int }) int {
	code, err := s.run(m.Run)
	if err != nil {
		fmt.Fprintln(os.Stderr, "armlettest:", err)
		return max(code, 1)
	}
	return code
}

func (s *Server) run(tests func() int) (code int, err error) {
	running, err := startEmulator(settingsOf(s.options))
	if err != nil {
		return 0, err
	}
	if running.Scenario != "" {
		// Its resources and events would be in a subscription that no test has.
		_ = running.stop()
		return 0, errors.New("a Server takes no scenario; call Play on the subscription of each test that needs it")
	}
	s.emulator = running
	defer func() {
		s.emulator = nil
		err = running.stop()
	}()
	return tests(), nil
}

// Subscription gives a test a new subscription, to which the methods of the Cloud are held. When the test and its
// subtests end, it is judged as [Start]'s is, and emptied.
func (s *Server) Subscription(t testing.TB) *Cloud {
	t.Helper()
	if s.emulator == nil {
		t.Fatal("armlettest: the Server is not running; call its Run from TestMain")
	}
	cloud := newCloud(s.emulator)
	id, err := newGUID()
	check(t, err)
	cloud.SubscriptionID, cloud.isShared = id, true
	// A call that names no subscription, such as a sign-in, is known for this one's by its client id.
	var account struct {
		TenantID string `json:"tenant_id"`
		ClientID string `json:"client_id"`
	}
	check(t, cloud.control(http.MethodGet, "cloud", "", &account))
	cloud.TenantID, cloud.ClientID = account.TenantID, account.ClientID
	t.Cleanup(func() {
		t.Helper()
		cloud.endRun(t)
		cloud.transport.CloseIdleConnections()
		if err := cloud.empty(); err != nil {
			t.Errorf("armlettest: cannot empty the subscription: %v", err)
		}
	})
	cloud.explainTimeout(t)
	return cloud
}

// empty also removes the snapshots, which outlive a reset and are limited in number.
func (c *Cloud) empty() error {
	var snapshots []struct{ Name string }
	err := c.control(http.MethodGet, "snapshots", "", &snapshots)
	for _, snapshot := range snapshots {
		err = errors.Join(err, c.control(http.MethodDelete, "snapshots/"+url.PathEscape(snapshot.Name), "", nil))
	}
	return errors.Join(err, c.control(http.MethodPost, "reset", "", nil))
}

// newGUID returns a random one, of version 4.
func newGUID() (string, error) {
	var id [16]byte
	_, err := rand.Read(id[:])
	id[6], id[8] = id[6]&0x0f|0x40, id[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:]), err
}
