//go:build linux

package runner

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// A sandbox with egress begins with our own binary under the name entryName.
// It opens listeners on the sandbox's loopback, hands them to the proxy outside,
// and becomes the command. So nothing of ours stays inside to be tampered with.
const (
	entryName = "draftproof-sandbox-entry"
	// entryPrefix keeps the command's variables, such as LD_PRELOAD, from acting on the entry.
	entryPrefix = "COMMAND_"
)

// Dispatching here works in every binary that imports this package, tests included.
func init() {
	if len(os.Args) > 4 && os.Args[0] == entryName {
		fmt.Fprintln(os.Stderr, enterSandbox(os.Args[1], os.Args[2], strings.Fields(os.Args[3]), os.Args[4:]))
		os.Exit(exitCannotRun)
	}
}

// enterSandbox returns only if it fails.
func enterSandbox(binaryFD, channelFD string, loopback, argv []string) error {
	binary, binaryErr := strconv.Atoi(binaryFD)
	channel, channelErr := strconv.Atoi(channelFD)
	if err := errors.Join(binaryErr, channelErr); err != nil {
		return err
	}
	unix.CloseOnExec(binary)
	unix.CloseOnExec(channel)

	proxyAddress, err := handOverListeners(channel, loopback)
	if err != nil {
		return err
	}
	if err := adoptEnvironment(proxyAddress); err != nil {
		return err
	}
	program, err := exec.LookPath(argv[0])
	if err == nil {
		err = unix.Exec(program, argv, os.Environ())
	}
	_, sendErr := unix.Write(channel, []byte(execErrno(err).Error()))
	return errors.Join(err, sendErr)
}

// execErrno is why a program could not be started. A search of PATH that fails gives no number.
func execErrno(err error) unix.Errno {
	reason, _ := errors.AsType[unix.Errno](err)
	return cmp.Or(reason, unix.ENOENT)
}

// handOverListeners sends a listener for each loopback address and, last, the proxy's.
func handOverListeners(channel int, loopback []string) (proxyAddress string, err error) {
	var descriptors []int
	for _, text := range append(loopback, "127.0.0.1:0") {
		address, err := net.ResolveTCPAddr("tcp", text)
		if err != nil {
			return "", err
		}
		listener, err := net.ListenTCP("tcp", address)
		if err != nil {
			return "", err
		}
		defer listener.Close()
		file, err := listener.File()
		if err != nil {
			return "", err
		}
		defer file.Close()
		descriptors, proxyAddress = append(descriptors, int(file.Fd())), listener.Addr().String()
	}
	return proxyAddress, unix.Sendmsg(channel, []byte{0}, unix.UnixRights(descriptors...), nil, 0)
}

func adoptEnvironment(proxyAddress string) error {
	var errs []error
	inherited := os.Environ()
	os.Clearenv()
	for _, variable := range inherited {
		name, value, _ := strings.Cut(variable, "=")
		if name, ok := strings.CutPrefix(name, entryPrefix); ok || name == "PWD" {
			errs = append(errs, os.Setenv(name, value))
		}
	}
	errs = append(errs, os.Setenv(javaVariable, strings.TrimSpace(os.Getenv(javaVariable)+" "+javaOptions(proxyAddress))))
	proxyURL := "http://" + proxyAddress
	for name, value := range map[string]string{"http_proxy": proxyURL, "https_proxy": proxyURL, "no_proxy": "localhost,127.0.0.1,::1"} {
		errs = append(errs, os.Setenv(name, value), os.Setenv(strings.ToUpper(name), value))
	}
	return errors.Join(errs...)
}
