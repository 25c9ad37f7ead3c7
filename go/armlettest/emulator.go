package armlettest

import (
	"bufio"
	"bytes"
	"context"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// patience bounds each wait for armlet. It is long, since a busy CI machine is slow and a large scenario takes a while.
const patience = 2 * time.Minute

// waitForTest is the command that `armlet exec` wraps. It names the emulator's folder, and then lasts until its input
// is closed. The system closes that pipe however the test binary ends, and `exec` then stops and removes the folder.
// Linux's Pdeathsig would leave the folder, and is sent when the thread that started the process ends.
const waitForTest = `printf '%s\0' "$ARMLET_DIR"; read -r _ || true`

// emulator is a running armlet.
type emulator struct {
	// From armlet.json.
	HTTPURL        string `json:"http_url"`
	HTTPSURL       string `json:"https_url"`
	CAFile         string `json:"ca_file"`
	TenantID       string `json:"tenant_id"`
	SubscriptionID string `json:"subscription_id"`
	ClientID       string `json:"client_id"`
	ClientSecret   string `json:"client_secret"`
	ControlToken   string `json:"control_token"`
	// From the control API.
	Scenario  string
	Endpoints struct {
		ResourceManager string `json:"resource_manager"`
		Login           string
		Audiences       []string
	}

	settings settings
	dir      string
	roots    *x509.CertPool
	// direct reaches armlet's own address, whatever proxy the environment names.
	direct  *http.Client
	process *exec.Cmd
	stdin   io.Closer
	stderr  *os.File
}

func startEmulator(chosen settings) (*emulator, error) {
	if slices.Contains(chosen.files, "") {
		// armlet would take it for none, and the test would pass with no verdict.
		return nil, errors.New("the name of a scenario or a profile is empty")
	}
	binary, err := exec.LookPath(chosen.binary)
	if err == nil {
		// The test may change its folder before the next command.
		chosen.binary, err = filepath.Abs(binary)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; put armlet on the PATH, or name it in ARMLETTEST_BINARY", err)
	}
	e := &emulator{settings: chosen, direct: &http.Client{Transport: &http.Transport{}, Timeout: patience}}
	stdout, err := e.spawn()
	if err != nil {
		return nil, fmt.Errorf("cannot run %s: %w", chosen.binary, err)
	}
	timer := time.AfterFunc(patience, func() { _ = e.process.Process.Kill() })
	dir, err := bufio.NewReader(stdout).ReadString(0)
	timer.Stop()
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s did not start an emulator", chosen.binary), e.stop())
	}
	e.dir = strings.TrimSuffix(dir, "\x00")
	if err := e.describe(); err != nil {
		return nil, errors.Join(err, e.stop())
	}
	return e, nil
}

func (e *emulator) spawn() (stdout io.Reader, err error) {
	arguments := append([]string{"exec", "--quiet"}, e.settings.flags...)
	e.process = exec.Command(e.settings.binary, append(arguments, "--", "/bin/sh", "-c", waitForTest)...)
	e.process.Env = environWithoutArmlets()
	// A file with no name, since armlet must be able to write to it after this process is gone.
	if e.stderr, err = os.CreateTemp("", "armlettest-"); err != nil {
		return nil, err
	}
	e.process.Stderr = e.stderr
	if err = os.Remove(e.stderr.Name()); err != nil {
		return nil, err
	}
	if e.stdin, err = e.process.StdinPipe(); err != nil {
		return nil, err
	}
	if stdout, err = e.process.StdoutPipe(); err != nil {
		return nil, err
	}
	return stdout, e.process.Start()
}

// describe learns the emulator's addresses, account and CA.
func (e *emulator) describe() error {
	ready, err := os.ReadFile(filepath.Join(e.dir, "armlet.json"))
	if err != nil {
		return err
	}
	if err := json.Unmarshal(ready, e); err != nil {
		return fmt.Errorf("cannot read armlet.json: %w", err)
	}
	certificate, err := os.ReadFile(e.CAFile)
	if err != nil {
		return err
	}
	e.roots = x509.NewCertPool()
	if !e.roots.AppendCertsFromPEM(certificate) {
		return fmt.Errorf("%s holds no certificate", e.CAFile)
	}
	return e.control(http.MethodGet, "cloud", nil, "", e)
}

// stop waits for armlet to end. If its exit code is not 0, the error holds what it printed.
func (e *emulator) stop() error {
	defer e.stderr.Close()
	e.direct.CloseIdleConnections()
	e.stdin.Close()
	timer := time.AfterFunc(patience, func() { _ = e.process.Process.Kill() })
	defer timer.Stop()
	if err := e.process.Wait(); err != nil {
		printed, _ := io.ReadAll(io.NewSectionReader(e.stderr, 0, 1<<20))
		return fmt.Errorf("armlet ended with %w:\n%s", err, bytes.TrimSpace(printed))
	}
	return nil
}

// run runs one of armlet's commands, such as `kube init`, with these variables, and returns what it printed.
func (e *emulator) run(variables []string, arguments ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, e.settings.binary, arguments...)
	command.Env, command.Stderr = append(environWithoutArmlets(), variables...), &stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("armlet %q ended with %w:\n%s", arguments, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return output, nil
}

// environWithoutArmlets leaves out what would give armlet the ports, files or scenario of another one.
func environWithoutArmlets() []string {
	return slices.DeleteFunc(os.Environ(), isArmlets)
}

func isArmlets(variable string) bool {
	return strings.HasPrefix(variable, "ARMLET_")
}
