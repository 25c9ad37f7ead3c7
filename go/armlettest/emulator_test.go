package armlettest

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// leftovers names what remains of an emulator.
func leftovers(url, dir string) (left []string) {
	if connection, err := net.Dial("tcp", strings.TrimPrefix(url, "http://")); err == nil {
		connection.Close()
		left = append(left, url)
	}
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		left = append(left, dir)
	}
	return left
}

// The tests that look for leftovers are not parallel, since another emulator could take the port.
func TestNothingOutlivesTheTest(t *testing.T) {
	var azure *Cloud
	t.Run("user", func(t *testing.T) {
		azure = Start(t)
		equal(t, "what exists", len(leftovers(azure.URL, azure.emulator.dir)), 2)
	})
	equal(t, "what is left", fmt.Sprint(leftovers(azure.URL, azure.emulator.dir)), "[]")
}

func TestNothingOutlivesTheTestBinary(t *testing.T) {
	if os.Getenv("ARMLETTEST_CHILD") != "" {
		// Its verdict fails, so armlet has something to print when nobody is left to read it.
		azure := Start(t, Scenario(oneWrite))
		fmt.Printf("%q %q\n", azure.URL, azure.emulator.dir)
		// Any input makes it panic, in a goroutine that runs no cleanup.
		go func() {
			_, err := os.Stdin.Read(make([]byte, 1))
			panic(fmt.Sprint("asked to ", err))
		}()
		time.Sleep(time.Minute)
		return
	}
	for name, end := range map[string]func(*exec.Cmd, io.Writer) error{
		"killed":   func(child *exec.Cmd, _ io.Writer) error { return child.Process.Kill() },
		"panicked": func(_ *exec.Cmd, stdin io.Writer) error { _, err := stdin.Write([]byte("x")); return err },
	} {
		t.Run(name, func(t *testing.T) {
			temporary := t.TempDir()
			child := exec.Command(os.Args[0], "-test.run=^TestNothingOutlivesTheTestBinary$")
			child.Env = append(os.Environ(), "ARMLETTEST_CHILD=1", "TMPDIR="+temporary)
			stdin, err := child.StdinPipe()
			check(t, err)
			stdout, err := child.StdoutPipe()
			check(t, err)
			check(t, child.Start())
			var url, dir string
			_, err = fmt.Fscanf(bufio.NewReader(stdout), "%q %q", &url, &dir)
			check(t, err)
			equal(t, "what exists", len(leftovers(url, dir)), 2)

			check(t, end(child, stdin))
			if child.Wait() == nil {
				t.Fatal("the test binary ended well")
			}
			for deadline := time.Now().Add(time.Minute); leftovers(url, dir) != nil; time.Sleep(10 * time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatal("left:", leftovers(url, dir))
				}
			}
			files, err := os.ReadDir(temporary)
			check(t, err)
			equal(t, "the temporary files", fmt.Sprint(files), "[]")
		})
	}
}

func TestItOutlivesTheThreadThatStartedIt(t *testing.T) {
	t.Parallel()
	started := make(chan *Cloud)
	go func() {
		defer close(started)
		// Without an unlock, the thread ends with the goroutine.
		runtime.LockOSThread()
		started <- Start(t)
	}()
	azure := <-started
	time.Sleep(200 * time.Millisecond)
	put(t, azure, group(azure, "a"), eastUS, 201)
}

func TestArmletsVariablesAreIgnored(t *testing.T) {
	outer, state := Start(t), filepath.Join(t.TempDir(), "cloud.json")
	outer.Setenv(t)
	for name, value := range map[string]string{
		"ARMLET_HTTP_PORT":    outer.URL[strings.LastIndex(outer.URL, ":")+1:],
		"ARMLET_PROFILE":      "azure-stack-hub-1.2002",
		"ARMLET_SCENARIO":     oneWrite,
		"ARMLET_STATE":        state,
		"ARMLET_SUBSCRIPTION": "99999999-9999-9999-9999-999999999999",
	} {
		t.Setenv(name, value)
	}
	t.Run("user", func(t *testing.T) {
		azure := Start(t)
		equal(t, "Resource Manager", azure.ResourceManagerURL, "https://management.azure.com")
		azure.KubeInit(t)
		get(t, azure, group(azure, "k8s"), 200)
		variables := azure.Env(t)
		equal(t, "the proxy", valueIn(variables, "HTTPS_PROXY"), azure.URL)
		equal(t, "the folder", valueIn(variables, "ARMLET_DIR"), azure.emulator.dir)
		equal(t, "the subscription", valueIn(variables, "ARMLET_SUBSCRIPTION"), "unset")
	})
	equal(t, "the outer emulator's groups", len(outer.Journal(t, Selector{"service": "arm"})), 0)
	get(t, outer, group(outer, "k8s"), 404)
	if _, err := os.Stat(state); err == nil {
		t.Error("the state file was written")
	}
}

func TestAStartThatFailsSaysWhy(t *testing.T) {
	t.Parallel()
	for cause, option := range map[string]Option{
		"put armlet on the PATH":    Binary("no-such-armlet"),
		"did not start an emulator": Binary("true"),
		"no-such-scenario":          Scenario("no-such-scenario"),
		"expects":                   Scenario("testdata/misspelt.yaml"),
		"is empty":                  Scenario(""),
		"no-such-profile":           Profile("no-such-profile"),
		"--no-such-flag":            Flags("--no-such-flag"),
	} {
		contains(t, fails(t, func(t testing.TB) { Start(t, option) }), cause)
	}
}

func TestTheVariableNamesTheBinary(t *testing.T) {
	binary, err := exec.LookPath(settingsOf(nil).binary)
	check(t, err)
	t.Setenv("ARMLETTEST_BINARY", "/no/such/armlet")
	contains(t, fails(t, func(t testing.TB) { Start(t) }), "/no/such/armlet")
	Start(t, Binary(binary))
}

func TestAnEmulatorThatDiesFailsTheTest(t *testing.T) {
	t.Parallel()
	log := fails(t, func(t testing.TB) { check(t, Start(t).emulator.process.Process.Kill()) })
	contains(t, log, "armlet ended with signal: killed")
}

func TestStrictFailsTheTestForAWarning(t *testing.T) {
	t.Parallel()
	log := fails(t, func(t testing.TB) {
		azure := Start(t, Flags("--strict"))
		put(t, azure, group(azure, "a"), eastUS, 201)
		coloured := strings.Replace(publicIP, `"publicIP`, `"colour": 1, "publicIP`, 1)
		put(t, azure, address(azure, "a", "ip"), coloured, 201)
	})
	contains(t, log, "warning for PUT", "colour")
}

func TestAControlTokenIsSent(t *testing.T) {
	t.Parallel()
	azure := Start(t, Flags("--control-token=0123456789abcdef"))
	call(t, azure.Client(), "GET", azure.URL+"/_armlet/clock", "", 401)
	azure.Now(t)
}
