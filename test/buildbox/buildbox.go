// Package buildbox runs BuildBox on loopback, as a remote cache and executor for Bazel.
package buildbox

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"rules_wasm_c/test/workspace"
)

// Server is a running buildbox-casd.
type Server struct {
	Address string // HOST:PORT
	process *exec.Cmd
	ended   chan struct{}
}

// Start installs BuildBox if need be, and serves the cache in a folder.
func Start(folder string) (*Server, error) {
	tool, err := workspace.Tool("buildbox")
	if err != nil {
		return nil, err
	}
	// BuildBox does not say which port it was given, so it gets one that was free just now.
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	listener.Close()

	s := &Server{Address: listener.Addr().String(), ended: make(chan struct{})}
	s.process = exec.Command(filepath.Join(tool, "bin/buildbox-casd"),
		"--bind="+s.Address,
		"--buildbox-run="+filepath.Join(tool, "bin/runner"),
		"--runner-arg=--staging-mode=copy-or-link",
		fmt.Sprintf("--jobs=%d", runtime.NumCPU()),
		folder)
	// Actions inherit this. With our XDG_CACHE_HOME or GOCACHE, rules_go's bootstrap would empty the user's Go cache.
	s.process.Env = []string{"PATH=" + os.Getenv("PATH")}
	var messages bytes.Buffer
	s.process.Stdout, s.process.Stderr = &messages, &messages
	s.process.WaitDelay = time.Second
	// It runs any command that it is sent, so it must not outlive a test that crashes.
	s.process.SysProcAttr = diesWithParent
	if err := s.process.Start(); err != nil {
		return nil, err
	}
	go func() {
		s.process.Wait()
		close(s.ended)
	}()

	deadline := time.AfterFunc(time.Minute, s.Kill)
	defer deadline.Stop()
	for {
		select {
		case <-s.ended:
			return nil, fmt.Errorf("BuildBox did not start (%v):\n%s", s.process.ProcessState, &messages)
		case <-time.After(20 * time.Millisecond):
			if connection, err := net.Dial("tcp", s.Address); err == nil {
				return s, connection.Close()
			}
		}
	}
}

// AsCache returns the flags that make Bazel use the server as its remote cache.
func (s *Server) AsCache() []string {
	return []string{"--config=remote-cache", "--remote_cache=grpc://" + s.Address}
}

// AsExecutor returns the flags that make Bazel run its actions on the server.
func (s *Server) AsExecutor() []string {
	return []string{"--config=remote-exec", "--remote_executor=grpc://" + s.Address}
}

// Kill ends the server as a crash would. The folder stays, and a second call does nothing.
func (s *Server) Kill() {
	s.process.Process.Kill()
	<-s.ended
}
