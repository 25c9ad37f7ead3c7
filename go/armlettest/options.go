package armlettest

import (
	"os"
)

// An Option sets up an emulator.
type Option func(*settings)

type settings struct {
	binary string
	flags  []string
	// files are the names that may be files which armlet reads.
	files []string
}

func settingsOf(options []Option) settings {
	chosen := settings{binary: os.Getenv("ARMLETTEST_BINARY")}
	if chosen.binary == "" {
		chosen.binary = "armlet"
	}
	for _, option := range options {
		option(&chosen)
	}
	return chosen
}

// Binary names the armlet to run. The default is the variable ARMLETTEST_BINARY, or else the one on the PATH.
func Binary(path string) Option {
	return func(chosen *settings) { chosen.binary = path }
}

// Profile chooses the cloud: a built-in profile such as "azure-stack-hub-1.2002", or a file.
func Profile(nameOrFile string) Option {
	return nameOrFileFlag("--profile", nameOrFile)
}

// Scenario plays a built-in scenario, or a file, from the start. The test fails if its verdict does.
func Scenario(nameOrFile string) Option {
	return nameOrFileFlag("--scenario", nameOrFile)
}

// RealisticTiming makes operations take about as long as Azure's, by the emulator's clock.
func RealisticTiming() Option {
	return Flags("--timing=realistic")
}

// ManualClock stops the emulator's clock, so that only [Cloud.Advance] moves it.
func ManualClock() Option {
	return Flags("--clock=manual")
}

// Flags passes on other flags of `armlet exec`, such as "--seed=7" or "--strict".
func Flags(flags ...string) Option {
	return func(chosen *settings) { chosen.flags = append(chosen.flags, flags...) }
}

func nameOrFileFlag(flag, nameOrFile string) Option {
	return func(chosen *settings) {
		chosen.flags = append(chosen.flags, flag+"="+nameOrFile)
		chosen.files = append(chosen.files, nameOrFile)
	}
}

// trackInputs makes `go test` run the test again when one of these files changes. It reuses a passed result unless a
// file that the test binary itself looked at has changed, and it cannot see what armlet reads.
func trackInputs(files ...string) {
	for _, file := range files {
		_, _ = os.Stat(file)
	}
}
