//go:build linux

package runner

import (
	"os"
	"path/filepath"
	"strings"
)

// Who the command is, in its own eyes.
const (
	userName = "sandbox"
	userID   = "1000"
	hostName = "sandbox"
)

var syntheticEtc = []struct{ path, content string }{
	{"/etc/hosts", "127.0.0.1 localhost " + hostName + "\n::1 localhost\n"},
	{"/etc/nsswitch.conf", "passwd: files\ngroup: files\nhosts: files\n"},
	{"/etc/passwd", userName + ":x:" + userID + ":" + userID + "::" + Home + ":/bin/sh\nnobody:x:65534:65534::/:/bin/false\n"},
	{"/etc/group", userName + ":x:" + userID + ":\nnogroup:x:65534:\n"},
}

// systemPaths are all that the sandbox sees of the host: programs, and the
// settings without which they don't start. None of these holds credentials.
var systemPaths = []string{
	"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64",
	"/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime", "/etc/os-release",
	"/etc/protocols", "/etc/services", "/etc/mime.types", "/etc/fonts",
	"/etc/ssl/certs", "/etc/ssl/openssl.cnf", "/etc/pki/tls/certs", "/etc/pki/ca-trust", "/etc/crypto-policies",
	"/etc/java", "/etc/java-*", "/etc/maven/m2.conf", "/etc/maven/logging",
}

// credentialFiles are where package managers keep global settings, tokens
// among them, below the prefix that they are installed in.
var credentialFiles = []string{
	"etc/npmrc", "etc/yarnrc", "lib/node_modules/npm/npmrc", "share/nodejs/npm/npmrc",
	"pip.conf", "etc/pip.conf", "share/pip/pip.conf", ".condarc", "condarc",
	"etc/gitconfig", "etc/gemrc", "credentials", "credentials.toml", "conf/settings.xml",
}

// blankFiles stand in where a program refuses an empty file.
var blankFiles = map[string][]byte{"conf/settings.xml": []byte("<settings/>")}

func systemOptions() []string {
	var options []string
	for _, pattern := range systemPaths {
		paths, _ := filepath.Glob(pattern) // fails only on a malformed pattern
		for _, path := range paths {
			target, err := filepath.EvalSymlinks(path)
			switch {
			case err != nil: // a dangling link
			case strings.HasPrefix(target, "/usr/"):
				options = append(options, "--symlink", target, path)
			default:
				options = append(options, "--ro-bind", path, path)
			}
		}
	}
	return options
}

// maskCredentials empties the credential files of a host folder that is mounted at the given path.
func (i *invocation) maskCredentials(folder, at string) {
	for _, name := range credentialFiles {
		target, err := filepath.EvalSymlinks(filepath.Join(folder, name))
		if err != nil {
			continue
		}
		relative, inside := strings.CutPrefix(target, folder+"/")
		if info, err := os.Stat(target); inside && err == nil && info.Mode().IsRegular() {
			i.add("--ro-bind-data", i.data(blankFiles[name]), filepath.Join(at, relative))
		}
	}
}
