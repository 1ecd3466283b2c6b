package workspace

import "regexp"

// git exits with 128 for everything, so only its words tell a server's fault from ours.
var serversFault = regexp.MustCompile(`fetch \w+: (?s:.*)(returned error: (5\d\d|429)|unable to access '[^']*': (Could not|Failed to|Empty reply|Recv failure|Operation t)|RPC failed|early EOF|unexpected disconnect)`)

// IsOutage reports whether a fetch failed because the server is down or cannot be reached.
func IsOutage(err error) bool { return err != nil && serversFault.MatchString(err.Error()) }
