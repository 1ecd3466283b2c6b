package runner

import (
	"bytes"
	"strings"
	"testing"
	"time"
)

func store(port int, script string) Service {
	return Service{Name: "store", Port: port, Argv: []string{"sh", "-c", script}}
}

const serve = "exec redis-server --port 4000 --save ''"

func served(script string, services ...Service) Command {
	command := shell(script)
	command.Services = services
	return command
}

func TestAServiceIsReadyAndSilent(t *testing.T) {
	r := newRunner(t)
	var tee bytes.Buffer
	command := served(`redis-cli -p 4000 incr n; echo "$NAME $PWD" $(cat /tmp/seen); ls /proc/self/fd | xargs`, store(4000, "echo noise >&2; echo $NAME $PWD >/tmp/seen; "+serve))
	command.Services[0].Dir, command.Env, command.Tee = "/usr", []string{"NAME=value"}, &tee
	const want = "1\nvalue " + Home + " value /usr\n0 1 2 3"
	for range 2 {
		tee.Reset()
		wantEqual(t, succeed(t, r, command), want)
		wantEqual(t, tee.String(), want+"\n")
	}
}

func TestAServiceIsNotReadyUntilItSaysSo(t *testing.T) {
	service := store(4000, "redis-server --port 4000 & until redis-cli -p 4000 set a b; do :; done; sleep 0.3; touch /tmp/loaded; echo all loaded; wait")
	service.Says = "all loaded"
	succeed(t, newRunner(t), served("test -e /tmp/loaded", service))
}

func TestACommandEndsAsItWouldWithoutServices(t *testing.T) {
	r := newRunner(t)
	for _, argv := range [][]string{{"sh", "-c", "exit 125"}, {"sh", "-c", "kill 0"}, {"no-such-program"}, {"/etc/hosts"}} {
		want := run(t, r, Command{Argv: argv})
		got := run(t, r, Command{Argv: argv, Services: []Service{store(4000, serve)}})
		if got.ExitCode != want.ExitCode || got.NotFound != want.NotFound || !bytes.Equal(got.Output, want.Output) || got.Service != nil {
			t.Errorf("%q: got %+v, want %+v", argv, got, want)
		}
	}
}

func TestAFailedServiceIsNamed(t *testing.T) {
	r := newRunner(t)
	for _, c := range []struct {
		command      Command
		limits       Limits
		what, output string
	}{
		{command: served("echo ran", Service{Name: "store", Port: 4000, Argv: []string{"no-such-server"}}), what: "cannot be started: no such file"},
		{command: served("echo ran", store(4000, "yes | head -c 100000; echo bad settings; exit 3")), what: "exited with status 3 before", output: "bad settings"},
		{command: served("echo ran", store(4001, "echo started; "+serve)), limits: Limits{Time: 4 * time.Second}, what: "was not ready on port 4001 within 2s", output: "started"},
		{command: served("echo ran", store(4000, "exec tail /dev/zero")), limits: Limits{Memory: 64 << 20}, what: "never got ready: the sandbox used more than 64 MiB"},
		{command: served("kill -9 $(cat /tmp/pid); exec tail -f /dev/null", store(4000, "echo $$ >/tmp/pid; "+serve)), what: "exited with status 137 while"},
		{
			command: served("redis-cli -p 4000 shutdown; until test -e /tmp/gone; do :; done", store(4000, "("+serve+"); touch /tmp/gone; exec tail -f /dev/null")),
			what:    "stopped listening on port 4000",
		},
	} {
		c.command.Limits = c.limits
		result := run(t, r, c.command)
		failure := result.Service
		if failure == nil || failure.Name != "store" || !strings.Contains(failure.What, c.what) || !bytes.Contains(failure.Output, []byte(c.output)) || len(failure.Output) > maxServiceOutput {
			t.Fatalf("want %q with %q, got %+v in %+v", c.what, c.output, failure, result)
		}
		if result.ExitCode == 0 || result.NotFound || len(result.Output) > 0 {
			t.Errorf("%s: got %+v", c.what, result)
		}
	}
}

func TestServicesAreRefusedBesideANetwork(t *testing.T) {
	command := served("true", store(4000, serve))
	command.Egress = &Egress{}
	_, err := newRunner(t).Run(t.Context(), command)
	wantError(t, err, "cannot have services")
}

func BenchmarkCommandWithRedis(b *testing.B) {
	r := newRunner(b)
	for b.Loop() {
		succeed(b, r, served("true", store(4000, serve)))
	}
}
