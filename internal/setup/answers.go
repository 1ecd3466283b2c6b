package setup

import (
	"cmp"
	"errors"
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"github.com/draftproof/draftproof/app"
)

// Answers are the form's fields.
type Answers struct {
	GitHubURL string
	// Organisation is empty for an App of the person's own account.
	Organisation string
	PublicURL    string
	Model        Model
}

// mistakes holds what is wrong, by the name of the form's field.
type mistakes map[string]string

func (m mistakes) note(field string, err error) {
	if err != nil {
		m[field] = sentence(err)
	}
}

// over lays the answers that the settings fix over typed ones. A key from the settings stays there.
func (given Answers) over(typed Answers) Answers {
	typed.GitHubURL = cmp.Or(given.GitHubURL, typed.GitHubURL)
	typed.PublicURL = cmp.Or(given.PublicURL, typed.PublicURL)
	typed.Model.Name = cmp.Or(given.Model.Name, typed.Model.Name)
	typed.Model.URL = cmp.Or(given.Model.URL, typed.Model.URL)
	if given.Model.Key != "" {
		typed.Model.Key = ""
	}
	return typed
}

// check puts the answers in their one spelling. webhook says whether GitHub can deliver to the public URL.
func (s *Server) check(a Answers) (checked Answers, webhook bool, wrong mistakes) {
	wrong = mistakes{}
	var err error
	a.GitHubURL, err = app.Origin(withScheme(a.GitHubURL))
	if err == nil && strings.ContainsAny(a.GitHubURL, ";,'*") { // it goes into the page's content security policy
		err = errors.New("this is not a web address: write it like https://github.com")
	}
	wrong.note("github", err)

	a.Organisation = strings.Trim(strings.TrimPrefix(withScheme(a.Organisation), a.GitHubURL+"/"), "/")
	a.Organisation = strings.TrimPrefix(strings.TrimPrefix(a.Organisation, "https://"), "@")
	if !regexp.MustCompile(`^[\w-]{0,39}$`).MatchString(a.Organisation) {
		wrong["organisation"] = "Write the organisation as it appears in its address on GitHub, such as octo-org."
	}

	if a.PublicURL != "" {
		a.PublicURL = strings.TrimSuffix(strings.TrimRight(withScheme(a.PublicURL), "/"), s.config.WebhookPath)
		err := checkReach(a.PublicURL, a.GitHubURL)
		// One from the settings may be meant for browsers alone.
		if webhook = err == nil; s.config.Given.PublicURL == "" {
			wrong.note("public", err)
		}
	}
	if a.Model.Name == "" {
		wrong["model"] = "Name the model that may see your code, as anthropic/ID, openai/ID or compatible/ID."
	}
	return a, webhook, wrong
}

func withScheme(address string) string {
	if address == "" || strings.Contains(address, "://") {
		return address
	}
	return "https://" + address
}

// checkReach says why the GitHub at origin could not, or should not, send deliveries to publicURL.
func checkReach(publicURL, origin string) error {
	public, err := url.Parse(publicURL)
	if err != nil || public.Hostname() == "" || public.Scheme != "https" && public.Scheme != "http" {
		return errors.New("this is not a web address: write it like https://draftproof.example.com, or leave it empty")
	}
	github, _ := url.Parse(origin) // it is an origin, or empty
	ip, _ := netip.ParseAddr(public.Hostname())
	switch {
	case public.User != nil || public.Path != "" || strings.ContainsAny(publicURL, "?#"):
		return errors.New("give the host alone, with no path: Draftproof needs an address of its own")
	case isLoopback(public.Hostname()) && isLoopback(github.Hostname()):
		return nil
	case isLoopback(public.Hostname()), origin == "https://github.com" && (ip.IsPrivate() || ip.IsLinkLocalUnicast()):
		return errors.New("GitHub cannot reach this address: leave it empty, and Draftproof polls GitHub instead")
	case public.Scheme == "http":
		return errors.New("your issues and sign-ins would travel unencrypted: use https, or leave it empty, and Draftproof polls GitHub instead")
	}
	return nil
}

func isLoopback(host string) bool {
	ip, _ := netip.ParseAddr(host)
	return ip.IsLoopback() || ip.IsUnspecified() || strings.HasSuffix("."+strings.ToLower(host), ".localhost")
}
