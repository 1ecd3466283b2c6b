package app

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestSubmoduleAddressesOnOurGitHub(t *testing.T) {
	a := &App{addresses: addresses{web: "https://github.com"}}
	for want, all := range map[string][]string{
		"octo-org/lib": {
			"../lib", "../lib.git/", "../../octo-org/lib.git", "git@github.com:octo-org/lib.git", "org-12@GitHub.com:/octo-org/lib",
			"ssh://git@ssh.github.com:443/octo-org/lib.git", "https://user:word@github.com/octo-org/lib/", "git://github.com/octo-org/lib",
		},
		"": {
			"./lib", "../../../other/lib", "/srv/octo-org/lib", "octo-org/lib", "file:///octo-org/lib", "ext::sh", "git@other.test:octo-org/lib",
			"https://github.com.other.test/octo-org/lib", "https://github.com@other.test/octo-org/lib", "https://github.com/octo-org/..", "https://github.com/octo-org/lib/../x",
		},
	} {
		for _, address := range all {
			if name, ok := a.RepositoryAt(address, "octo-org/api"); ok != (want != "") || ok && name != want {
				t.Errorf("%s gave %q, %t", address, name, ok)
			}
		}
	}
}

func TestLFSDownloadsTakeNoTokenToAnotherHost(t *testing.T) {
	const token = "ghs_0123456789abcdef"
	echo := func(w http.ResponseWriter, r *http.Request) {
		if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
			return
		}
		_, password, _ := r.BasicAuth()
		fmt.Fprint(w, password, "|", strings.HasPrefix(r.Header.Get("Authorization"), "Bearer"), "|", r.Header.Get("X-Signed"))
	}
	github, storage := httptest.NewServer(http.HandlerFunc(echo)), httptest.NewServer(http.HandlerFunc(echo))
	defer github.Close()
	defer storage.Close()
	contents := Contents{app: &App{addresses: addresses{web: github.URL}, network: http.DefaultTransport}}
	for _, c := range []struct{ address, header, value, want string }{
		{github.URL, "X-Signed", "yes", token + "|false|yes"},
		{storage.URL, "X-Signed", "yes", "|false|yes"},
		{storage.URL, "Authorization", "Bearer " + token, "|false|"},
		{github.URL + "?to=" + storage.URL, "X-Signed", "yes", "|false|"},
	} {
		var object lfsObject
		object.Links.Download.Href, object.Links.Download.Header = c.address, map[string]string{c.header: c.value}
		var got strings.Builder
		err := contents.download(t.Context(), token, object, func(content io.Reader) error {
			_, err := io.Copy(&got, content)
			return err
		})
		if err != nil || got.String() != c.want {
			t.Errorf("%s gave %q, %v", c.address, got.String(), err)
		}
	}
}
