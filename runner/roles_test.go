package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// roleVariable makes the test binary play one of the roles in place of testing.
const roleVariable = "RUNNER_TEST_ROLE"

// linger is long enough for the watchdog to act, and ends a role that it misses.
const linger = 5 * time.Second

var roles = map[string]func(args []string) error{
	"dial": func(args []string) error {
		_, err := new(net.Dialer).DialContext(context.Background(), args[0], args[1])
		return err
	},
	"loopback": func([]string) error {
		listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "localhost:0")
		if err != nil {
			return err
		}
		_, err = new(net.Dialer).DialContext(context.Background(), "tcp", listener.Addr().String())
		return err
	},
	"get": func(args []string) error { return printPages(http.DefaultClient, args) },
	"get-by-proxy": func(args []string) error {
		proxy, err := url.Parse(os.Getenv("HTTPS_PROXY"))
		return errors.Join(err, printPages(&http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(proxy)}}, args))
	},
	"allocate": func(args []string) error {
		mebibytes, _ := strconv.Atoi(args[0])
		memory := make([]byte, mebibytes<<20)
		for i := 0; i < len(memory); i += 4096 {
			memory[i] = 1
		}
		time.Sleep(linger)
		runtime.KeepAlive(memory)
		return nil
	},
	"reserve": func([]string) error {
		_, err := unix.Mmap(-1, 0, 1<<40, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS|unix.MAP_NORESERVE)
		time.Sleep(2 * steadyPause)
		return err
	},
	"memory-file": func([]string) error {
		fd, err := unix.MemfdCreate("test", 0)
		err = errors.Join(err, unix.Fallocate(fd, 0, 0, 128<<20))
		time.Sleep(linger)
		return err
	},
	"system-calls": func([]string) error {
		for _, call := range []uintptr{unix.SYS_KEYCTL, unix.SYS_BPF, unix.SYS_IO_URING_SETUP} {
			_, _, errno := unix.Syscall(call, 9999, 0, 0) // invalid arguments, should the call get through
			fmt.Println(unix.ErrnoName(errno))
		}
		_, err := unix.Socket(unix.AF_VSOCK, unix.SOCK_STREAM, 0)
		fmt.Println(err)
		return nil
	},
	"service": func(args []string) error { return runAsService(args[0], lingering(args[1])) },
	// Its command writes nothing, so no broken pipe ends it.
	"silent-service": func(args []string) error {
		return runAsService(args[0], Command{Argv: []string{"sh", "-c", "sleep 1000", args[1]}})
	},
}

func runAsService(dir string, c Command) error {
	r, err := New(context.Background(), Config{Dir: dir})
	if err != nil {
		return err
	}
	c.Tee = os.Stdout
	_, err = r.Run(context.Background(), c)
	return err
}

func printPages(client *http.Client, urls []string) error {
	for _, address := range urls {
		request, err := http.NewRequestWithContext(context.Background(), http.MethodGet, address, nil)
		if err != nil {
			return err
		}
		response, err := client.Do(request)
		if err != nil {
			return err
		}
		body, err := io.ReadAll(response.Body)
		if err := errors.Join(err, response.Body.Close()); err != nil {
			return err
		}
		fmt.Printf("%d %s\n", response.StatusCode, body)
	}
	return nil
}

// play returns a command that plays a role in the sandbox, as the program `role`.
func play(t *testing.T, role string, args ...string) Command {
	t.Helper()
	binary, err := os.ReadFile("/proc/self/exe")
	dir := tempDir(t)
	path := filepath.Join(dir, "role")
	must(t, err, os.WriteFile(path, binary, 0o755), os.Chmod(path, 0o755))
	return Command{
		Argv:   append([]string{"role"}, args...),
		Env:    []string{roleVariable + "=" + role},
		Path:   []string{"/opt/role"},
		Mounts: []Mount{{At: "/opt/role", Layers: []string{dir}, ReadOnly: true}},
	}
}
