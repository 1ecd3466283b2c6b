package fakehub

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v4"
)

func TestMain(m *testing.M) {
	// Set before the flags are parsed, so that the command line wins.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "25"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

const repoAPI = "/api/v3/repos/octo-org/widgets"

// world is a hub with one repository, and a client that holds every permission.
type world struct {
	client
	repo       *Repo
	base, tree string
}

func newWorld(t *testing.T) *world { return newWorldWith(t, Config{}) }

func newWorldWith(t *testing.T, config Config) *world {
	t.Helper()
	config.Dir = t.TempDir()
	hub := must(Start(config))
	t.Cleanup(hub.Close)
	w := &world{client: client{t: t, hub: hub}}
	w.repo = must(hub.CreateRepo("octo-org/widgets", Seed{Files: map[string]string{"README.md": "hello\n", "src/a.go": "package a\n"}}))
	w.base, w.tree = w.repo.Branches()["main"], must(w.repo.Git("rev-parse", "main^{tree}"))
	w.client = w.mint(w.repo, object{})
	return w
}

func (w *world) asApp() client {
	now := time.Now().Unix()
	return w.signed(jwt.MapClaims{"iss": strconv.FormatInt(w.hub.AppID, 10), "iat": now - 60, "exp": now + 540})
}

func (w *world) signed(claims jwt.MapClaims) client {
	key := must(jwt.ParseRSAPrivateKeyFromPEM(w.hub.PrivateKey))
	return w.holding(must(jwt.NewWithClaims(jwt.SigningMethodRS256, claims).SignedString(key)))
}

func (w *world) holding(token string) client { return client{t: w.t, hub: w.hub, token: token} }

func tokensPath(r *Repo) string {
	return fmt.Sprintf("/api/v3/app/installations/%d/access_tokens", r.InstallationID)
}

func (w *world) mint(r *Repo, scope object) client {
	w.t.Helper()
	return w.holding(w.asApp().post(tokensPath(r), scope).want(201).text("token"))
}

func (w *world) permitted(permission, level string) client {
	w.t.Helper()
	return w.mint(w.repo, object{"permissions": object{permission: level}})
}

// commit makes an empty commit through the API.
func (w *world) commit(parent, message string, extra object) string {
	w.t.Helper()
	return w.post(repoAPI+"/git/commits", merge(object{"message": message, "tree": w.tree, "parents": []string{parent}}, extra)).want(201).text("sha")
}

// push is a person's change to one file.
func (w *world) push(branch, path, content string) string {
	return must(w.repo.Push("maintainer", branch, map[string]string{path: content}))
}

// pullWith opens the App's pull request from "topic", which changes one file.
func (w *world) pullWith(path, content string) int {
	w.t.Helper()
	w.push("topic", path, content)
	return int(number(w.post(repoAPI+"/pulls", object{"title": "Fix", "head": "topic", "base": "main"}).want(201).text("number")))
}

func refused(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		t.Fatalf("got %v, want an error with %q", err, phrase)
	}
}

func (c client) branch(name, sha string) answer {
	return c.post(repoAPI+"/git/refs", object{"ref": "refs/heads/" + name, "sha": sha})
}

func (c client) swap(r *Repo, branch, from, to string, force bool) answer {
	c.t.Helper()
	return c.post("/api/graphql", object{
		"query": "mutation($input: UpdateRefsInput!) { updateRefs(input: $input) { clientMutationId } }",
		"variables": object{"input": object{
			"repositoryId": r.nodeID(),
			"refUpdates":   []object{{"name": "refs/heads/" + branch, "beforeOid": from, "afterOid": to, "force": force}},
		}},
	}).want(200)
}

type client struct {
	t      *testing.T
	hub    *Hub
	token  string
	header map[string]string
}

// answer has status 0 if the connection was dropped.
type answer struct {
	t      *testing.T
	status int
	header http.Header
	body   []byte
}

func (c client) get(path string) answer            { return c.do(http.MethodGet, path, nil) }
func (c client) post(path string, body any) answer { return c.do(http.MethodPost, path, body) }

func (c client) do(method, path string, body any) answer {
	var content io.Reader
	if body != nil {
		content = bytes.NewReader(encode(body))
	}
	request := must(http.NewRequestWithContext(c.t.Context(), method, c.hub.URL+strings.TrimPrefix(path, c.hub.URL), content))
	request.Header.Set("Authorization", "Bearer "+c.token)
	request.Header.Set("Content-Type", "application/json")
	for name, value := range c.header {
		request.Header.Set(name, value)
	}
	// A kept connection would make net/http repeat a dropped request.
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return answer{t: c.t}
	}
	defer response.Body.Close()
	return answer{c.t, response.StatusCode, response.Header, must(io.ReadAll(response.Body))}
}

func (a answer) want(status int, phrases ...string) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("status %d, want %d: %.500s", a.status, status, a.body)
	}
	for _, phrase := range phrases {
		if !bytes.Contains(a.body, []byte(phrase)) {
			a.t.Fatalf("the reply lacks %q: %.500s", phrase, a.body)
		}
	}
	return a
}

// text prints the value at a dotted path. A "*" joins the items of a list with commas.
func (a answer) text(path string) string { return textAt(a.body, path) }

func (a answer) has(path, want string) answer {
	a.t.Helper()
	if got := a.text(path); got != want {
		a.t.Fatalf("%s is %q, want %q: %.500s", path, got, want, a.body)
	}
	return a
}

func textAt(body []byte, path string) string {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	succeed(decoder.Decode(&value))
	var walk func(value any, path []string) string
	walk = func(value any, path []string) string {
		if len(path) == 0 {
			return fmt.Sprint(value)
		}
		if list, ok := value.([]any); ok {
			var items []string
			for _, item := range list {
				items = append(items, walk(item, path[1:]))
			}
			return strings.Join(items, ",")
		}
		fields, _ := value.(object)
		return walk(fields[path[0]], path[1:])
	}
	return walk(value, strings.Split(path, "."))
}

func must[T any](value T, err error) T {
	succeed(err)
	return value
}

func succeed(err error) {
	if err != nil {
		panic(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}
