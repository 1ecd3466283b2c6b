//go:build linux

package runner

import (
	"encoding/binary"
	"fmt"
	"runtime"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// deniedCalls reach parts of the kernel that namespaces don't divide, or that
// have a long record of exploits. Builds and tests do without them.
var deniedCalls = []uint32{
	unix.SYS_ADD_KEY, unix.SYS_KEYCTL, unix.SYS_REQUEST_KEY,
	unix.SYS_IO_URING_SETUP, unix.SYS_IO_URING_ENTER, unix.SYS_IO_URING_REGISTER,
	unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD, unix.SYS_MEMFD_SECRET,
	unix.SYS_SYSLOG, unix.SYS_OPEN_BY_HANDLE_AT,
	unix.SYS_INIT_MODULE, unix.SYS_FINIT_MODULE, unix.SYS_KEXEC_LOAD,
}

// socketFamilies are confined by the network namespace. Others, such as vsock, may not be.
var socketFamilies = []uint32{unix.AF_UNIX, unix.AF_INET, unix.AF_INET6, unix.AF_NETLINK}

// Offsets in the kernel's struct seccomp_data, on little-endian machines.
const (
	callOffset          = 0
	archOffset          = 4
	firstArgumentOffset = 16
)

// x32Calls is where a second numbering of the calls begins on amd64.
const x32Calls = 0x40000000

func seccompFilter() ([]byte, error) {
	arch, ok := map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}[runtime.GOARCH]
	if !ok {
		return nil, fmt.Errorf("the sandbox needs an amd64 or arm64 machine, not %s", runtime.GOARCH)
	}
	const (
		allow   = unix.SECCOMP_RET_ALLOW
		missing = unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS) // makes programs fall back
	)
	var program []bpf.Instruction
	load := func(offset uint32) { program = append(program, bpf.LoadAbsolute{Off: offset, Size: 4}) }
	returnIf := func(test bpf.JumpTest, value, verdict uint32) {
		program = append(program, bpf.JumpIf{Cond: test, Val: value, SkipFalse: 1}, bpf.RetConstant{Val: verdict})
	}

	load(archOffset)
	returnIf(bpf.JumpNotEqual, arch, unix.SECCOMP_RET_KILL_PROCESS)
	load(callOffset)
	returnIf(bpf.JumpGreaterOrEqual, x32Calls, missing)
	for _, call := range deniedCalls {
		returnIf(bpf.JumpEqual, call, missing)
	}
	returnIf(bpf.JumpNotEqual, unix.SYS_SOCKET, allow)
	load(firstArgumentOffset)
	for _, family := range socketFamilies {
		returnIf(bpf.JumpEqual, family, allow)
	}
	program = append(program, bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(unix.EAFNOSUPPORT)})

	assembled, err := bpf.Assemble(program)
	if err != nil {
		return nil, err
	}
	return binary.Append(nil, binary.NativeEndian, assembled)
}
