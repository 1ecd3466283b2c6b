//go:build linux

package runner

import (
	"errors"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// egress connects one sandbox to its proxy.
type egress struct {
	proxy        *proxy
	certificates []byte
	inner        *os.File // the entry's end of the channel
	outcome      entryOutcome
	entered      chan struct{} // closed once outcome is final
}

// entryOutcome is how far the sandbox's entry got.
type entryOutcome struct {
	listening   bool
	execFailure string
}

func startEgress(config Egress, upstream func(*url.URL) (*url.URL, error)) (*egress, error) {
	registries, err := parseRegistries(config.Registries)
	if err != nil {
		return nil, err
	}
	hosts := slices.Clone(config.Hosts)
	for _, r := range registries {
		hosts = append(hosts, r.at.address())
	}
	allowed, err := parseAllowlist(hosts)
	if err != nil {
		return nil, err
	}
	certificates, err := trustedCertificates(config.CAFile)
	if err != nil {
		return nil, err
	}
	proxy := newProxy(allowed, upstream)
	authority, err := proxy.admit(registries, certificates)
	if err != nil {
		return nil, err
	}
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, os.NewSyscallError("socketpair", err)
	}
	e := &egress{
		proxy:        proxy,
		certificates: append(certificates, authority...),
		inner:        os.NewFile(uintptr(ends[0]), "entry"),
		entered:      make(chan struct{}),
	}
	go func() {
		defer close(e.entered)
		channel := os.NewFile(uintptr(ends[1]), "entry")
		defer channel.Close()
		if e.outcome.listening = e.receiveListeners(ends[1]) == nil; e.outcome.listening {
			reason := make([]byte, 256)
			n, _ := channel.Read(reason) // a successful exec closes the other end
			e.outcome.execFailure = string(reason[:n])
		}
	}()
	return e, nil
}

// enter makes the call start the entry, which then becomes the command.
func (e *egress) enter(call *invocation, environment []string) {
	var addresses []string
	for _, d := range e.proxy.allowed.loopback {
		address, _ := d.loopback()
		addresses = append(addresses, address.String())
	}
	call.startOwnBinary(entryName, call.inherit(e.inner), strings.Join(addresses, " "))
	call.file(certificatesPath, e.certificates)
	trustStore, err := javaTrustStore(e.certificates)
	call.fail(err)
	call.file(javaTrustStorePath, trustStore)
	for _, name := range certificateVariables {
		environment = append(environment, name+"="+certificatesPath)
	}
	call.setenv(entryPrefix, environment)
}

func (e *egress) receiveListeners(channel int) error {
	loopback := e.proxy.allowed.loopback
	control := make([]byte, unix.CmsgSpace(4*(len(loopback)+1)))
	_, n, _, _, err := unix.Recvmsg(channel, make([]byte, 1), control, unix.MSG_CMSG_CLOEXEC)
	if err != nil {
		return err
	}
	messages, err := unix.ParseSocketControlMessage(control[:n])
	if err != nil || len(messages) != 1 {
		return errors.Join(err, errors.New("the entry sent no listeners"))
	}
	descriptors, err := unix.ParseUnixRights(&messages[0])
	errs := []error{err}
	for i, descriptor := range descriptors {
		file := os.NewFile(uintptr(descriptor), "listener")
		listener, err := net.FileListener(file)
		file.Close()
		switch {
		case err != nil:
			errs = append(errs, err)
		case i < len(loopback):
			e.proxy.forward(listener, loopback[i])
		default:
			e.proxy.serve(listener)
		}
	}
	return errors.Join(errs...)
}

// stop is for when the sandbox is gone, or never started. It may be called again.
func (e *egress) stop() (outcome entryOutcome, refusedHosts []string) {
	e.inner.Close()
	<-e.entered
	return e.outcome, e.proxy.stop()
}
