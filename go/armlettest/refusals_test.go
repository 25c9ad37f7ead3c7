package armlettest

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// meetRefusals makes a call of each kind that the summary tells apart. Seven of them are refusals.
func meetRefusals(t testing.TB, azure *Cloud) {
	put(t, azure, group(azure, "a"), eastUS, 201)
	put(t, azure, group(azure, "b"), eastUS, 201)
	put(t, azure, address(azure, "a", "ip"), publicIP, 201)
	get(t, azure, address(azure, "a", "absent"), 404)

	get(t, azure, address(azure, "b", "ip"), 404)
	put(t, azure, address(azure, "nowhere", "ip"), publicIP, 404)
	put(t, azure, address(azure, "a", "basic"), eastUS, 400)
	put(t, azure, address(azure, "a", "basic2"), eastUS, 400)
	get(t, azure, strings.Replace(address(azure, "a", "ip"), "Microsoft.Network", "Microsoft.Nonsense", 1), 404)
	azure.AddFault(t, "{ name: gone, when: { method: GET, count: 1 }, then: { respond: { status: 404 } } }")
	get(t, azure, group(azure, "a"), 404)
	azure.AddFault(t, "{ name: cut, when: { method: PUT, count: 1 }, then: reset_connection }")
	if record(t, func(t testing.TB) { put(t, azure, group(azure, "c"), eastUS, 201) }).log == "" {
		t.Fatal("the connection was not reset")
	}
}

func TestAFailedTestLogsTheRefusalsAsExecDoes(t *testing.T) {
	t.Parallel()
	var azure *Cloud
	log := fails(t, func(t testing.TB) {
		azure = Start(t)
		meetRefusals(t, azure)
		t.Fail()
	})
	contains(t, log,
		"armlet refused 7 of the calls\n",
		"400 IPv4BasicSkuPublicIpCountLimitReached for PUT Microsoft.Network/publicIPAddresses basic (2 like it)\n",
		"has retired the Basic SKU",
		"exists, but in",
		"reset - for PUT",
	)
	lacks(t, log, "absent")

	// The same calls, with the summary that --quiet leaves out. The verdict fails, so that stop gives what was printed.
	loud, err := startEmulator(settingsOf([]Option{Binary("testdata/loud-armlet"), Scenario(oneWrite)}))
	check(t, err)
	equal(t, "the log", record(t, func(t testing.TB) { meetRefusals(t, newCloud(loud)) }).log, "")
	_, refusals, _ := strings.Cut(log, "\n")
	contains(t, loud.stop().Error(), " 7 refused", refusals)
}

func TestControlCharactersAreEscaped(t *testing.T) {
	t.Parallel()
	log := fails(t, func(t testing.TB) {
		azure := Start(t)
		put(t, azure, group(azure, "a%1B%5B2J%0Aok"), eastUS, 400)
		t.Fail()
	})
	contains(t, log, `a\x1b[2J\nok`)
	lacks(t, log, "\x1b")
}

// nearlyLate is a test whose time is nearly up.
type nearlyLate struct{ testing.TB }

func (nearlyLate) Deadline() (time.Time, bool) { return time.Now().Add(time.Second), true }

func TestTheRefusalsArePrintedBeforeATimeout(t *testing.T) {
	t.Parallel()
	if os.Getenv("ARMLETTEST_CHILD") != "" {
		Start(nearlyLate{t})
		_, _ = os.Stdin.Read(make([]byte, 1))
		return
	}
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=1m")
	child.Env = append(os.Environ(), "ARMLETTEST_CHILD=1")
	stdin, err := child.StdinPipe()
	check(t, err)
	stderr, err := child.StderrPipe()
	check(t, err)
	check(t, child.Start())
	line, _ := bufio.NewReader(stderr).ReadString('\n')
	equal(t, "its line", line, "armlettest: "+t.Name()+" is about to time out; armlet refused none of the calls\n")
	stdin.Close()
	check(t, child.Wait())
}
