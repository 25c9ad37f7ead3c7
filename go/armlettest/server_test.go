package armlettest

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
)

// withServer runs tests as TestMain would.
func withServer(t *testing.T, tests func(*testing.T, *Server), options ...Option) {
	server := NewServer(options...)
	// In a subtest, which waits for its parallel ones.
	run := runner(func() int { t.Run("all", func(t *testing.T) { tests(t, server) }); return 0 })
	equal(t, "the exit code", server.Run(run), 0)
}

type runner func() int

func (r runner) Run() int { return r() }

func TestParallelTestsKeepToTheirSubscriptions(t *testing.T) {
	t.Parallel()
	withServer(t, func(t *testing.T, server *Server) {
		for i := 1; i <= 8; i++ {
			strikes := i
			t.Run(fmt.Sprint(i), func(t *testing.T) {
				t.Parallel()
				azure := server.Subscription(t)
				azure.AddFault(t, fmt.Sprintf("{ name: down, when: { count: %d }, then: outage }", strikes))
				for j := 0; j < strikes; j++ {
					put(t, azure, group(azure, "a"), eastUS, 503)
				}
				azure.Play(t, oneWrite)
				put(t, azure, group(azure, "a"), eastUS, 201)
				equal(t, "its calls, with its sign-in", len(azure.Journal(t, nil)), strikes+2)
			})
		}
	})
}

func TestASubscriptionLeavesTheOthersAlone(t *testing.T) {
	t.Parallel()
	withServer(t, func(t *testing.T, server *Server) {
		other := server.Subscription(t)
		put(t, other, group(other, "kept"), eastUS, 201)
		put(t, other, group(other, "theirs"), `{"location": "mars"}`, 400)
		other.Snapshot(t, "saved")

		var azure *Cloud
		log := fails(t, func(t testing.TB) {
			azure = server.Subscription(t)
			azure.Snapshot(t, "saved")
			config := readJSON[struct{ SubscriptionID string }](t, azure.KubeInit(t).CloudConfigFile)
			equal(t, "the cloud-config's subscription", config.SubscriptionID, azure.SubscriptionID)
			azure.Restore(t, "saved")
			get(t, azure, group(azure, "k8s"), 404)
			azure.Reset(t)
			variables := azure.Env(t)
			for _, name := range []string{"AZURE_CLIENT_ID", "AZURE_SUBSCRIPTION_ID", "ARMLET_SUBSCRIPTION"} {
				equal(t, name, valueIn(variables, name), azure.SubscriptionID)
			}

			azure.Play(t, oneWrite)
			put(t, azure, group(azure, "a"), eastUS, 201)
			put(t, azure, group(azure, "mine"), `{"location": "mars"}`, 400)
			azure.AddFault(t, "{ name: down, when: { service: entra }, then: outage }")
			_, err := other.Token(context.Background(), "")
			check(t, err)
		})
		if !strings.HasPrefix(log, "armlettest: the verdict fails:") {
			t.Errorf("the test failed for another reason:\n%s", log)
		}
		contains(t, log, "found 2 calls", "armlet refused 1 of the calls", "mine")

		get(t, azure, group(azure, "a"), 404)
		_, err := azure.Token(context.Background(), "")
		check(t, err)
		var snapshots []any
		check(t, azure.control(http.MethodGet, "snapshots", "", &snapshots))
		equal(t, "the snapshots that are left", len(snapshots), 0)
		other.Restore(t, "saved")
		get(t, other, group(other, "kept"), 200)
	})
}

func TestAServerSaysWhyItCannotServe(t *testing.T) {
	t.Parallel()
	contains(t, fails(t, func(t testing.TB) { NewServer().Subscription(t) }), "call its Run from TestMain")
	for cause, option := range map[string]Option{
		"put armlet on the PATH": Binary("no-such-armlet"),
		"takes no scenario":      Scenario(oneWrite),
	} {
		_, err := NewServer(option).run(func() int { t.Error("the tests ran"); return 0 })
		contains(t, fmt.Sprint(err), cause)
	}
	withServer(t, func(t *testing.T, server *Server) {
		contains(t, fails(t, func(t testing.TB) { server.Subscription(t) }), "names its subscriptions")
	}, Profile("testdata/named-subscription.yaml"))
}

func TestRunGivesTheExitCode(t *testing.T) {
	t.Parallel()
	equal(t, "the tests' own", NewServer().Run(runner(func() int { return 3 })), 3)
	server := NewServer()
	kill := runner(func() int { check(t, server.emulator.process.Process.Kill()); return 0 })
	equal(t, "when the emulator dies", server.Run(kill), 1)
}
