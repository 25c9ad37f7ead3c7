package armlettest

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
)

// Env is a whole environment for [os/exec.Cmd.Env]: this process's, with the proxy, the CA, the account and the private
// files of `armlet env`, and without your own Azure credentials. armlet's own commands find this Cloud by it too.
//
// It signs in to get ARMLET_TOKEN, so call it before you add a fault on Entra.
func (c *Cloud) Env(t testing.TB) []string {
	t.Helper()
	output, err := c.run("env", "--format=json")
	check(t, err)
	var changes map[string]string
	check(t, json.Unmarshal(output, &changes))
	// azurerm otherwise sleeps for 10 s before its first poll.
	changes["GO_AZURE_SDK_SKIP_POLLING_DELAY"] = "true"
	for _, variable := range c.commandVariables() {
		name, value, _ := strings.Cut(variable, "=")
		changes[name] = value
	}

	variables := slices.DeleteFunc(environWithoutArmlets(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		_, isChanged := changes[name]
		return isChanged
	})
	for name, value := range changes {
		if value != "" {
			variables = append(variables, name+"="+value)
		}
	}
	slices.Sort(variables)
	return variables
}

// Setenv makes [Cloud.Env] this process's environment until the test ends, for code that reads its account from
// variables or starts programs itself. Like [testing.T.Setenv], it cannot be used in a parallel test.
//
// Code in this process still needs [Cloud.Client]. Go reads the proxy and CA variables only once in a process, so its
// default transport may ignore them and reach the real Azure, or go on using them after the test.
func (c *Cloud) Setenv(t testing.TB) {
	t.Helper()
	wanted := c.Env(t)
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); !slices.Contains(wanted, variable) {
			// Setenv first, since it is what puts the value back afterwards.
			t.Setenv(name, "")
			check(t, os.Unsetenv(name))
		}
	}
	for _, variable := range wanted {
		if name, value, _ := strings.Cut(variable, "="); os.Getenv(name) != value {
			t.Setenv(name, value)
		}
	}
}
