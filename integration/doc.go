// Package integration tests the real binaries: workers, the submit command and
// NATS servers as processes on loopback, in front of a simulated provider.
//
//	go test ./integration                 # everything, with a short soak
//	go test ./integration -args -logs     # also show the logs of tests that pass
//	go test ./integration -args -detector # build the commands with the race detector
package integration
