package armlettest

import (
	"os"
	"path/filepath"
	"testing"
)

// Cluster names the files that Kubernetes' controllers need. They last as long as the emulator.
type Cluster struct {
	// CloudConfigFile is azure.json, for --cloud-config or AZURE_CREDENTIAL_FILE.
	CloudConfigFile string
	// EnvironmentFile holds the cloud's endpoints, for AZURE_ENVIRONMENT_FILEPATH.
	EnvironmentFile string
	// NodesFile holds a Kubernetes List with a Node for each machine.
	NodesFile string
}

// KubeInit creates a cluster's Azure side, or finds the one that the scenario gave. It takes the flags of
// `armlet kube init` but --out, such as "--nodes=20".
func (c *Cloud) KubeInit(t testing.TB, flags ...string) Cluster {
	t.Helper()
	// Not t.TempDir, which a killed test binary would leave behind.
	out, err := os.MkdirTemp(c.emulator.dir, "cluster-")
	check(t, err)
	_, err = c.run(append([]string{"kube", "init", "--out=" + out}, flags...)...)
	check(t, err)
	return Cluster{
		CloudConfigFile: filepath.Join(out, "azure.json"),
		EnvironmentFile: filepath.Join(out, "environment.json"),
		NodesFile:       filepath.Join(out, "nodes.json"),
	}
}
