package app

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
)

const upload1 = "0f0e0d0c-1111-4222-8333-444455556666"

func TestOnlyGitHubsOwnUploadsAreAttachments(t *testing.T) {
	hosted, _ := addressesFor("https://github.com")
	for address, want := range map[string]bool{
		"https://github.com/user-attachments/assets/ID":                      true,
		"https://github.com/octo-org/.github/assets/12/ID":                   true,
		"https://user-images.githubusercontent.com/1/2-ID.png":               true,
		"https://private-user-images.githubusercontent.com/1/2-ID.png?jwt=a": true,
		"http://github.com/user-attachments/assets/ID":                       false,
		"https://github.com:444/user-attachments/assets/ID":                  false,
		"https://github.com.example.com/user-attachments/assets/ID":          false,
		"https://a@github.com/user-attachments/assets/ID":                    false,
		"https://github.com/user-attachments/assets/ID/../../x":              false,
		"https://github.com/octo-org/shop/raw/main/ID":                       false,
		"https://camo.githubusercontent.com/1/2-ID":                          false,
		"/user-attachments/assets/ID":                                        false,
	} {
		if id, _ := hosted.attachment(strings.Replace(address, "ID", upload1, 1)); (id == upload1) != want {
			t.Errorf("%s gave %q", address, id)
		}
	}
}

func TestAnAttachmentIsReadBySignatureAndUpToTheLimit(t *testing.T) {
	f := start(t)
	seen, swapped := f.hub.Attach([]byte("seen")), f.hub.Attach([]byte("swapped in"))
	f.must(f.issue.Edit("maintainer", "Totals", swapped+" "+seen))
	if file, err := f.repo.Attachment(f.ctx, Post{Number: f.issue.Number}, seen, 3); err != nil || string(file) != "see" {
		t.Errorf("got %q, %v", file, err)
	}
	f.must(f.issue.Edit("maintainer", "Totals", swapped))
	for _, post := range []Post{{Number: f.issue.Number}, {Comment: 404}} {
		if file, err := f.repo.Attachment(f.ctx, post, seen, 99); !errors.Is(err, ErrNotDelivered) {
			t.Errorf("got %q, %v", file, err)
		}
	}
}

func TestADownloadHasNoTokenAndStaysWithAttachments(t *testing.T) {
	f := start(t)
	public := f.hub.URL + "/user-attachments/assets/" + upload1
	for target, want := range map[string]error{f.hub.URL + "/storage/user/1/files/" + upload1: nil, f.hub.URL + "/elsewhere": ErrNotDelivered, public: ErrNotDelivered} {
		f.intercept = func(request *http.Request) (*http.Response, error) {
			if strings.HasPrefix(request.URL.Path, "/api/") {
				return http.DefaultTransport.RoundTrip(request)
			}
			if request.Header.Get("Authorization") != "" || request.URL.Path == "/elsewhere" {
				t.Errorf("%s was asked for with %v", request.URL, request.Header)
			}
			reply := &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Location": {target}}, Request: request, Body: io.NopCloser(strings.NewReader("file"))}
			if request.URL.String() == public {
				reply.StatusCode = http.StatusFound
			}
			return reply, nil
		}
		if _, err := f.repo.Attachment(f.ctx, Post{Number: f.issue.Number}, public, 99); !errors.Is(err, want) {
			t.Errorf("a redirect to %s gave %v", target, err)
		}
	}
	if _, err := f.repo.Attachment(f.ctx, Post{Number: f.issue.Number}, f.hub.URL+"/elsewhere", 99); !errors.Is(err, ErrNotAttached) {
		t.Errorf("got %v", err)
	}
}
